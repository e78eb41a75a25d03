package dev.nimsum.job.verify;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What {@code verify} is to report beside the failures.
 *
 * @param groupBy a column by which to show the accuracy too, or null
 * @param allRows whether to write every row with its verdict
 * @param baseline the output of an earlier run, or null
 * @param maxSlowdown the multiple of its CPU time there that a solver may need, or null
 */
public record Grading(
    @Nullable String groupBy,
    boolean allRows,
    @Nullable String baseline,
    @Nullable Double maxSlowdown)
    implements Serializable {
  static int place(String groupBy, Schema schema, String source) {
    return new ColumnFinder(schema, source).named(groupBy, Setting.GROUP_BY);
  }
}
