package dev.nimsum.read.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The files that Spark Structured Streaming has committed to a folder. Any other file there is
 * still being written, or is left from a failed attempt and repeats rows.
 *
 * <p>The log has a file for each batch, named by its number; one named {@code N.compact} also holds
 * all earlier batches. It names files by their whole paths, of which only the ends are compared, so
 * that the folder may have been moved.
 */
final class StreamLog {
  static final String NAME = "_spark_metadata";

  private static final String COMPACT = ".compact";
  private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");

  private record Entry(String path, long size) {}

  private final Path folder;

  /** By name, which Spark makes unique with a UUID. */
  private final Map<String, Entry> committed = new LinkedHashMap<>();

  StreamLog(FileSystem files, Path folder) throws IOException {
    this.folder = folder;
    for (Path batch : batches(files)) {
      try (BufferedReader lines =
          new BufferedReader(new InputStreamReader(files.open(batch), UTF_8))) {
        if (!"v1".equals(lines.readLine())) {
          throw unusable(batch.getName() + " does not start with the version v1");
        }
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          apply(Json.MAPPER.readTree(line));
        }
      } catch (JsonProcessingException | URISyntaxException damage) {
        throw unusable(batch.getName() + " is damaged");
      }
    }
  }

  /** The newest compacted batch, or else batch 0, and all after it. */
  private Deque<Path> batches(FileSystem files) throws IOException {
    Map<Long, Path> byNumber = new HashMap<>();
    for (FileStatus file : files.listStatus(Locations.child(folder, NAME))) {
      Matcher name = BATCH.matcher(file.getPath().getName());
      if (name.matches()) {
        byNumber.put(Long.valueOf(name.group(1)), file.getPath());
      }
    }
    Deque<Path> batches = new ArrayDeque<>();
    for (long number = byNumber.keySet().stream().max(Long::compare).orElse(-1L);
        number >= 0;
        number--) {
      Path batch = byNumber.get(number);
      if (batch == null) {
        throw unusable("batch " + number + " is missing");
      }
      batches.push(batch);
      if (batch.getName().endsWith(COMPACT)) {
        break;
      }
    }
    return batches;
  }

  private void apply(JsonNode line) throws URISyntaxException {
    String path = Objects.toString(new URI(line.path("path").asText()).getPath(), "");
    String name = path.substring(path.lastIndexOf('/') + 1);
    switch (line.path("action").asText()) {
      case "add" -> committed.put(name, new Entry(path, line.path("size").asLong()));
      case "delete" -> committed.remove(name);
      default -> throw unusable("a line neither adds nor deletes a file");
    }
  }

  boolean isOf(Path other) {
    return folder.equals(other);
  }

  /** Refuses a file that is not as it was committed. */
  boolean hasCommitted(FileStatus file) {
    Entry entry = committed.get(file.getPath().getName());
    if (entry == null || !entry.path().endsWith(belowFolder(file.getPath()))) {
      return false;
    }
    if (entry.size() != file.getLen()) {
      throw Refusal.BAD_INPUT.because(
          "%s has %s bytes, but its Spark stream committed %s. Copy it again",
          Locations.display(file.getPath()), file.getLen(), entry.size());
    }
    return true;
  }

  /** Refuses the folder, or a partition of it, if a committed file is not among those found. */
  void requireAll(Path partition, Set<String> foundNames, List<Path> leftOut) {
    String inside = belowFolder(partition) + "/";
    List<String> unwanted =
        leftOut.stream()
            .filter(path -> path.toString().startsWith(folder + "/"))
            .map(path -> belowFolder(path) + "/")
            .toList();
    committed.forEach(
        (name, entry) -> {
          if (!foundNames.contains(name)
              && entry.path().contains(inside)
              && unwanted.stream().noneMatch(entry.path()::contains)) {
            throw Refusal.BAD_INPUT.because(
                "%s lacks %s, which its Spark stream committed. Restore that file, or name only the subfolders or files that you want",
                Locations.display(partition), name);
          }
        });
  }

  /** Starts with a slash, unless it is empty. */
  private String belowFolder(Path path) {
    return path.depth() == folder.depth()
        ? ""
        : belowFolder(path.getParent()) + "/" + path.getName();
  }

  private UsageException unusable(String why) {
    return Refusal.BAD_INPUT.because(
        "%s was written by a Spark stream, but its %s cannot tell which files are complete: %s. Restore that log, or copy the files that you trust to another folder",
        Locations.display(folder), NAME, why);
  }
}
