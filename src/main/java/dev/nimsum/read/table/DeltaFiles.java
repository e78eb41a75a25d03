package dev.nimsum.read.table;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Json;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.read.ParquetFile;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.delta.LogSegment;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.VersionChecksum;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.stats.PreparedDeltaFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files of a Delta table's version. Delta does that in Spark SQL jobs, which take many
 * seconds for any table, so the driver replays a log of modest size itself.
 */
public final class DeltaFiles {
  private static final long LARGEST_LOG_BYTES = 1 << 24;

  /**
   * What the log says of a file.
   *
   * @param path a URI, absolute or relative to the table
   * @param deletions what tells its deletion vector from others, if it has one
   * @param action all of it as JSON, if that was asked for
   */
  record Added(
      String path,
      long size,
      Map<String, @Nullable String> partition,
      @Nullable String deletions,
      @Nullable String action) {
    Path in(Path table) {
      return new Path(table, new Path(URI.create(path)));
    }
  }

  private final Configuration hadoop;

  /** One commit may remove a file and add it again with another deletion vector. */
  private final Map<Map.Entry<URI, String>, Added> files = new HashMap<>();

  private final Predicate<Map<String, @Nullable String>> keepsAction;

  private DeltaFiles(Configuration hadoop, Predicate<Map<String, @Nullable String>> keepsAction) {
    this.keepsAction = keepsAction;
    this.hadoop = hadoop;
  }

  /** Those that Delta itself chooses for these rows, which must be of the given state. */
  static List<Added> scannedBy(Dataset<Row> rows, TableSnapshot.State state) {
    if (!(SqlScan.scanOf(rows) instanceof LogicalRelation scan
        && scan.relation() instanceof HadoopFsRelation relation
        && relation.location() instanceof PreparedDeltaFileIndex index
        && state.equals(DeltaSnapshot.stateOf(index)))) {
      throw new NeedsSql("Delta did not list the files of the input table");
    }
    List<Added> all = new ArrayList<>();
    for (AddFile file : ScalaCalls.<AddFile>list(index.preparedScan(), "files")) {
      Map<String, @Nullable String> partition =
          new HashMap<>(ScalaCalls.<String>javaMap(file.partitionValues()));
      all.add(
          new Added(
              file.path(),
              file.size(),
              partition,
              Objects.toString(file.deletionVector(), null),
              null));
    }
    return all;
  }

  /** All files, from the parts of the log that Delta has chosen. Null if Delta must list them. */
  static @Nullable List<Added> replay(Snapshot snapshot, Configuration hadoop) throws IOException {
    return replay(snapshot, new DeltaFiles(hadoop, partition -> false));
  }

  /** The same for a writer, which needs Delta's own actions for the files of some partitions. */
  public static @Nullable List<AddFile> actions(
      Snapshot snapshot, Predicate<Map<String, @Nullable String>> partitions) throws IOException {
    List<Added> all =
        replay(snapshot, new DeltaFiles(snapshot.deltaLog().newDeltaHadoopConf(), partitions));
    return all == null
        ? null
        : all.stream()
            .map(Added::action)
            .filter(Objects::nonNull)
            .map(json -> (AddFile) Action.fromJson(json))
            .toList();
  }

  private static @Nullable List<Added> replay(Snapshot snapshot, DeltaFiles replay)
      throws IOException {
    LogSegment log = snapshot.logSegment();
    List<FileStatus> checkpoint = ScalaCalls.list(log.checkpointProvider(), "topLevelFiles");
    List<FileStatus> commits = ScalaCalls.list(log, "deltas");
    long bytes =
        Stream.concat(checkpoint.stream(), commits.stream()).mapToLong(FileStatus::getLen).sum();
    boolean mayHaveSidecars =
        ScalaCalls.list(snapshot.protocol(), "readerFeatureNames").contains("v2Checkpoint");
    if (bytes > LARGEST_LOG_BYTES || (mayHaveSidecars && !checkpoint.isEmpty())) {
      return null;
    }
    for (FileStatus part : checkpoint) {
      if (!replay.readCheckpoint(part)) {
        return null;
      }
    }
    for (FileStatus commit : commits) {
      replay.readCommit(commit.getPath());
    }
    List<Added> all = List.copyOf(replay.files.values());
    VersionChecksum known =
        snapshot.checksumOpt().isDefined() ? snapshot.checksumOpt().get() : null;
    return known == null
            || (known.numFiles() == all.size()
                && known.tableSizeBytes() == all.stream().mapToLong(Added::size).sum())
        ? all
        : null;
  }

  /** Returns whether the checkpoint lists its files itself. */
  private boolean readCheckpoint(FileStatus part) throws IOException {
    ParquetFile footer;
    try (FSDataInputStream input = part.getPath().getFileSystem(hadoop).open(part.getPath())) {
      footer = ParquetFile.readWhole(part, input);
    }
    if (footer == null
        || !footer.schema().names().contains("add")
        || (footer.schema().names().contains("sidecar") && !footer.lacksValues("sidecar"))) {
      return false;
    }
    for (Split group : footer.rowGroups()) {
      try (BatchReader reader = group.narrowedTo(Set.of("add")).open(hadoop)) {
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row = 0; row < batch.rows(); row++) {
            if (batch.columns().get(0).get(row) instanceof Map<?, ?> action) {
              add(action);
            }
          }
        }
      }
    }
    return true;
  }

  private void readCommit(Path commit) throws IOException {
    try (InputStream input = commit.getFileSystem(hadoop).open(commit)) {
      Iterator<Map<?, ?>> lines = Json.MAPPER.readerFor(Map.class).readValues(input);
      while (lines.hasNext()) {
        Map<?, ?> line = lines.next();
        if (line.get("add") instanceof Map<?, ?> action) {
          add(action);
        } else if (line.get("remove") instanceof Map<?, ?> action) {
          files.remove(keyOf(action));
        }
      }
    }
  }

  private void add(Map<?, ?> action) throws IOException {
    Map<String, @Nullable String> partition = new HashMap<>();
    if (action.get("partitionValues") instanceof Map<?, ?> values) {
      values.forEach(
          (name, value) -> partition.put(name.toString(), Objects.toString(value, null)));
    }
    long size = ((Number) Objects.requireNonNull(action.get("size"))).longValue();
    String json =
        keepsAction.test(partition) ? Json.MAPPER.writeValueAsString(Map.of("add", action)) : null;
    files.put(keyOf(action), new Added(pathOf(action), size, partition, deletionsOf(action), json));
  }

  /** As Delta does, it takes a path without a scheme for one of the default file system. */
  private Map.Entry<URI, String> keyOf(Map<?, ?> action) throws IOException {
    Path path = new Path(URI.create(pathOf(action)));
    if (path.isAbsoluteAndSchemeAuthorityNull()) {
      path = FileSystem.get(hadoop).makeQualified(path);
    }
    return Map.entry(path.toUri(), Objects.requireNonNullElse(deletionsOf(action), ""));
  }

  private static String pathOf(Map<?, ?> action) {
    return (String) Objects.requireNonNull(action.get("path"));
  }

  private static @Nullable String deletionsOf(Map<?, ?> action) {
    return action.get("deletionVector") instanceof Map<?, ?> vector
        ? "%s%s@%s"
            .formatted(
                vector.get("storageType"), vector.get("pathOrInlineDv"), vector.get("offset"))
        : null;
  }
}
