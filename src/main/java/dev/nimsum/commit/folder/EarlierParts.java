package dev.nimsum.commit.folder;

import com.google.errorprone.annotations.FormatMethod;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * The files of a result's rows. They are all alike, so one speaks for the rest.
 *
 * @param byFolder the files of each partition that has any, by its path below the result
 */
record EarlierParts(StoredPath result, SortedMap<String, List<FileStatus>> byFolder) {
  /** Lists a folder's parts, or takes one file for the only part. */
  static EarlierParts find(StoredPath result, Predicate<String> isOwn) throws IOException {
    SortedMap<String, List<FileStatus>> found = new TreeMap<>();
    List<String> folders = result.exists() ? List.of("") : List.of();
    while (!folders.isEmpty()) {
      List<FileStatus[]> listings =
          ParallelIo.map(
              folders, path -> result.fileSystem().listStatus(result.child(path).path()));
      List<String> inner = new ArrayList<>();
      for (int i = 0; i < folders.size(); i++) {
        String folder = folders.get(i);
        for (FileStatus entry : listings.get(i)) {
          String name = entry.getPath().getName();
          if (entry.isDirectory() && PartitionFolder.parse(name) != null) {
            inner.add(folder.isEmpty() ? name : folder + "/" + name);
          } else if (entry.isFile()
              && (entry.getPath().equals(result.path())
                  || (name.startsWith("part-") && !isOwn.test(name)))) {
            found.computeIfAbsent(folder, first -> new ArrayList<>()).add(entry);
          }
        }
      }
      folders = inner;
    }
    found.values().forEach(files -> files.sort(Comparator.comparing(FileStatus::getPath)));
    return new EarlierParts(result, found);
  }

  boolean isEmpty() {
    return byFolder.isEmpty();
  }

  /** The columns that name its folders, as they are spelled there. */
  List<String> partitions() {
    return Stream.of(StringUtils.split(byFolder.firstKey(), '/'))
        .map(name -> Objects.requireNonNull(PartitionFolder.parse(name)).column())
        .toList();
  }

  /** The values of a partition column, as its folders spell them. */
  SortedSet<String> valuesOf(String column) {
    return byFolder.keySet().stream()
        .map(folder -> PartitionFolder.valuesIn(folder).getOrDefault(column, ""))
        .filter(value -> !value.isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  FileStatus sample() {
    return byFolder.values().iterator().next().get(0);
  }

  /** Refuses files that a reader could not take for one data set with these. */
  void checkLike(FileFormat.Style style, List<String> otherPartitions) {
    String name = sample().getPath().getName();
    boolean isGzip = name.endsWith(".gz");
    String ending = FilenameUtils.getExtension(name.replaceFirst("\\.gz$", ""));
    if (!ending.equals(style.kind().ending())) {
      throw refusal("its files are %s. Use %s %s", ending, Setting.FORMAT, ending);
    }
    if (style.kind() != FileFormat.Kind.PARQUET
        && isGzip != (style.codec() == CompressionCodecName.GZIP)) {
      throw refusal(
          "its files are compressed otherwise. Use %s %s",
          Setting.COMPRESSION, isGzip ? "gzip" : "none");
    }
    if (!ColumnChoices.foldAll(partitions()).equals(ColumnChoices.foldAll(otherPartitions))) {
      throw partitions().isEmpty()
          ? refusal("it has no partitions. Drop %s", Setting.PARTITION_BY)
          : refusal(
              "it has other partitions. Use %s %s",
              Setting.PARTITION_BY, String.join(",", partitions()));
    }
  }

  /** The arguments are those of {@link Message#of}. */
  @FormatMethod
  UsageException refusal(String format, @Nullable Object... arguments) {
    return Refusal.RESULT_CONFLICT.because(
        "cannot add to %s: %s", result, Message.of(format, arguments));
  }
}
