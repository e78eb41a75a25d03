package dev.nimsum.format.parquet.notes;

import java.io.Serializable;

/**
 * A pandas index of evenly spaced numbers, which a file stores in no column. It must become one,
 * since the rows of an output are neither all together nor in their old order.
 *
 * @param isDefault whether it has no name and only counts the rows from 0
 */
public record RangeIndex(String column, long start, long step, boolean isDefault)
    implements Serializable {
  /** The column that pandas stores an index in if it has no name. */
  public static final String UNNAMED = "__index_level_0__";

  /** Rows count from 0. */
  public long valueAt(long row) {
    return start + row * step;
  }
}
