package dev.nimsum.commit.direct;

import dev.nimsum.read.Selection;
import dev.nimsum.read.table.NeedsSql;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg or Delta table, as its own library shows it. Its answers come from the table's log,
 * with no query. Where they are null or {@link NeedsSql}, only Spark SQL can tell.
 */
public interface TableLibrary {
  @Nullable Boolean isEmpty() throws IOException;

  /** The oldest first, as far as the table still has them. */
  @Nullable List<LogEntry> log() throws IOException;

  /** By the tags of runs, what they have committed: also to a branch, which the log leaves out. */
  default @Nullable Map<String, String> snapshots() {
    return null;
  }

  /**
   * Whether no version of the table has these files, of a run that its log does not name.
   *
   * @param position the {@link DirectWrite#position} at which that run tried to commit, if it did
   */
  boolean surelyLacks(List<String> files, @Nullable String position) throws IOException;

  /**
   * At least the selected rows, counted by their values in these partition columns. The empty text
   * also stands for null.
   */
  @Nullable Map<Map<String, String>, Long> count(List<String> columns, Selection rows)
      throws IOException;

  boolean hasFilesOfEarlierPartitioning();

  /**
   * Prepares a commit that also adds these columns. It changes nothing yet.
   *
   * @throws NeedsSql unless all that the table asks of a writer is known, and is followed
   */
  DirectWrite begin(List<StructField> gained, boolean removes) throws IOException;
}
