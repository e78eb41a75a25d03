package dev.nimsum.read.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.error.Refusal;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/**
 * Tells which files count in folders that Databricks writes. Its transaction N leaves {@code
 * _started_N} in each folder, writes files with {@code -tid-N-} in their names, and ends with
 * {@code _committed_N}, which lists the files that it adds and removes. The files of failed tasks
 * and the removed ones stay until a vacuum, which in the end takes the markers too.
 */
final class CommitMarkers {
  static final Pattern MARKER = Pattern.compile("_(started|committed)_((?:vacuum)?\\d+)");

  private static final Pattern TRANSACTION = Pattern.compile("-tid-(\\d+)-");

  /** What the markers of one folder say. */
  private record Said(Set<String> transactions, Set<String> added, Set<String> removed) {}

  private static final Said NOTHING = new Said(Set.of(), Set.of(), Set.of());

  private final Configuration configuration;
  private final Map<Path, Said> folders = new HashMap<>();

  CommitMarkers(Configuration configuration) {
    this.configuration = configuration;
  }

  /** Takes the markers from the same listing as the files, so that the two agree. */
  void learn(Path folder, FileStatus[] entries) throws IOException {
    if (!folders.containsKey(folder)) {
      folders.put(folder, read(folder.getFileSystem(configuration), entries));
    }
  }

  /** False for a file that was never committed, or has been replaced. */
  boolean counts(Path file) throws IOException {
    String name = file.getName();
    Path folder = file.getParent();
    if (name.startsWith("part-") && !folders.containsKey(folder)) {
      try {
        learn(folder, folder.getFileSystem(configuration).listStatus(folder));
      } catch (AccessDeniedException | AccessControlException onlyTheNamedFilesMayBeRead) {
        folders.put(folder, NOTHING);
      }
    }
    Said said = folders.getOrDefault(folder, NOTHING);
    Matcher transaction = TRANSACTION.matcher(name);
    return !said.removed.contains(name)
        && (said.added.contains(name)
            || !(transaction.find() && said.transactions.contains(transaction.group(1))));
  }

  private static Said read(FileSystem files, FileStatus[] entries) throws IOException {
    List<Path> markers =
        Stream.of(entries)
            .map(FileStatus::getPath)
            .filter(entry -> MARKER.matcher(entry.getName()).matches())
            .toList();
    if (markers.isEmpty()) {
      return NOTHING;
    }
    Said said = new Said(new HashSet<>(), new HashSet<>(), new HashSet<>());
    markers.forEach(marker -> said.transactions.add(marker.getName().replaceFirst(".*_", "")));
    List<Path> commits =
        markers.stream().filter(marker -> marker.getName().startsWith("_committed_")).toList();
    for (JsonNode commit : ParallelIo.map(commits, marker -> readCommit(files, marker))) {
      commit.path("added").forEach(name -> said.added.add(name.asText()));
      commit.path("removed").forEach(name -> said.removed.add(name.asText()));
    }
    return said;
  }

  private static JsonNode readCommit(FileSystem files, Path marker) throws IOException {
    try (InputStream in = files.open(marker)) {
      JsonNode commit = Json.MAPPER.readTree(in);
      if (commit.path("added").isArray() || commit.path("removed").isArray()) {
        return commit;
      }
    } catch (JsonProcessingException cutOff) {
      // It tells as little as an empty one.
    }
    throw Refusal.BAD_INPUT.because(
        "%s is unfinished or damaged, so it cannot tell which files Databricks has committed. Wait for that job to end, or copy the files that you trust to another folder",
        Locations.display(marker));
  }
}
