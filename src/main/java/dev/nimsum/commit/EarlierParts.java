package dev.nimsum.commit;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.Input;
import dev.nimsum.read.files.FileSource;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FileLayout;
import dev.nimsum.write.LabelCells;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * The files of a result that rows are added to. They are all alike, so one speaks for the rest.
 *
 * @param partitions the columns that name its folders
 */
record EarlierParts(StoredPath result, StoredPath sample, List<String> partitions) {
  /** Null if the folder has no part. */
  static @Nullable EarlierParts find(StoredPath result) throws IOException {
    return find(result, result, List.of());
  }

  private static @Nullable EarlierParts find(
      StoredPath result, StoredPath folder, List<String> above) throws IOException {
    for (StoredPath entry : folder.list()) {
      PartitionFolder partition = PartitionFolder.parse(entry.name());
      if (entry.name().startsWith("part-") && partition == null) {
        return new EarlierParts(result, entry, above);
      }
      EarlierParts inside =
          partition == null || !entry.isFolder()
              ? null
              : find(
                  result,
                  entry,
                  Stream.concat(above.stream(), Stream.of(partition.column())).toList());
      if (inside != null) {
        return inside;
      }
    }
    return null;
  }

  /** Makes new files like these, so that a reader can take them all as one data set. */
  Target.Admission fit(
      Target.Admission asNew, FileFormat.Style style, InputNotes notes, Consumer<String> warn)
      throws IOException {
    checkFormat(style);
    FileLayout layout = asNew.layout();
    if (!fold(partitions).equals(fold(layout.partitionNames()))) {
      throw refusal(
          partitions.isEmpty()
              ? "it has no partitions. Add --no-partition"
              : "it has other partitions. Use --partition-by " + String.join(",", partitions));
    }
    Input earlier =
        FileSource.openAlone(
            JavaSparkContext.fromSparkContext(SparkContext.getOrCreate()), sample.path(), warn);
    if (earlier.isEmpty()) {
      throw refusal(sample + " has no rows to show its columns. Delete that file");
    }
    Schema stored = earlier.schemas().keySet().iterator().next();
    checkColumns(stored.names(), layout.files().names(), warn);
    if (style.kind() == FileFormat.Kind.PARQUET) {
      return new Target.Admission(
          layout.like(partitions, stored), notes.forOutputLike(stored, earlier.notes()));
    }
    Schema files =
        new Schema(
            stored.fields().stream()
                .map(column -> inText(column, style.kind(), layout.files()))
                .toList());
    return new Target.Admission(layout.like(partitions, files), asNew.notes());
  }

  /** CSV has no types, and JSON has none for a column of nulls. There the new one stays. */
  private static Type inText(Type stored, FileFormat.Kind kind, Schema fresh) {
    int place = fold(fresh.names()).indexOf(ColumnChoices.fold(stored.getName()));
    return place >= 0 && (kind == FileFormat.Kind.CSV || CommonType.hasNoValues(stored))
        ? ColumnTypes.renamed(fresh.fields().get(place), stored.getName())
        : stored;
  }

  private void checkFormat(FileFormat.Style style) {
    boolean isGzip = sample.name().endsWith(".gz");
    String ending = FilenameUtils.getExtension(sample.name().replaceFirst("\\.gz$", ""));
    if (!ending.equals(style.kind().ending())) {
      throw refusal("its files are %s. Use --format %s".formatted(ending, ending));
    }
    if (style.kind() != FileFormat.Kind.PARQUET
        && isGzip != (style.codec() == CompressionCodecName.GZIP)) {
      throw refusal(
          "its files are compressed otherwise. Use --compression " + (isGzip ? "gzip" : "none"));
    }
  }

  private void checkColumns(List<String> stored, List<String> fresh, Consumer<String> warn) {
    List<String> more = missingFrom(stored, fresh);
    List<String> lacking = missingFrom(fresh, stored);
    String unlike = LabelCells.difference(lacking, more);
    if (unlike != null) {
      throw refusal(unlike);
    }
    if (!more.isEmpty()) {
      throw refusal(
          "it has no column %s. Leave that out with --keep, or write to a new output"
              .formatted(ColumnFinder.list(more)));
    }
    if (!lacking.isEmpty()) {
      warn.accept(
          "the new rows lack the columns %s of %s, and have null there"
              .formatted(ColumnFinder.list(lacking), result));
    }
  }

  private static List<String> missingFrom(List<String> names, List<String> wanted) {
    List<String> folded = fold(names);
    return wanted.stream().filter(name -> !folded.contains(ColumnChoices.fold(name))).toList();
  }

  private static List<String> fold(List<String> names) {
    return names.stream().map(ColumnChoices::fold).toList();
  }

  private UsageException refusal(String why) {
    return new UsageException("cannot add to " + result + ": " + why);
  }
}
