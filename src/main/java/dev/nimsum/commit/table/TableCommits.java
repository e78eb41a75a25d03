package dev.nimsum.commit.table;

import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.history.Scope;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** How one kind of table takes rows, and how it tells later whether a run's rows are in. */
interface TableCommits {
  /**
   * The rows of one run.
   *
   * @param rows in the table's types, with all of its columns
   * @param lacking those of them that the run did not bring
   * @param replaced true of at least the earlier rows in the {@code scope}, and of just those
   *     unless that lists partitions
   * @param codec null for the table's own
   */
  record Write(
      Signature signature,
      Dataset<Row> rows,
      List<String> lacking,
      Scope scope,
      Column replaced,
      @Nullable CompressionCodecName codec) {}

  /** Returns the new snapshot or version; null if the table has none. */
  @Nullable String write(Write write) throws IOException, AnalysisException;

  /** The oldest first, as far as the table still has them. */
  List<LogEntry> log() throws IOException;

  /** It also completes or undoes a write that was stopped, where the table itself does not. */
  default boolean hasCommitted(String run) throws IOException {
    return log().stream().anyMatch(entry -> run.equals(entry.run()));
  }

  /** Deletes what was kept only for {@link #hasCommitted}. */
  default void tidy() throws IOException {}

  /** The runs whose commits the table has been taken back from. */
  default Set<String> rolledBack() throws IOException {
    List<LogEntry> log = log();
    List<String> versions = log.stream().map(LogEntry::version).toList();
    Set<String> undone = new HashSet<>();
    log.stream().map(LogEntry::run).filter(Objects::nonNull).forEach(undone::add);
    for (int at = log.size() - 1; at >= 0; ) {
      LogEntry entry = log.get(at);
      undone.remove(entry.run());
      int target = entry.restores() == null ? -1 : versions.indexOf(entry.restores());
      at = target >= 0 && target < at ? target : at - 1;
    }
    return undone;
  }

  /** The SQL for a column that the table computes from others; null for any other. */
  default @Nullable String generated(String column) {
    return null;
  }

  /** Whether the table itself fills the columns that new rows lack. */
  default boolean fillsColumns() {
    return false;
  }

  default void checkPartitionsReplaceable() throws IOException {}
}
