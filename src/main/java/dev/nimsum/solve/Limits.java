package dev.nimsum.solve;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.solve.search.Search;
import dev.nimsum.theory.GrundyTable;
import java.io.Serializable;

/**
 * How much work a game may do for one position.
 *
 * @param maxTable the largest pile of a table with no proved period
 * @param maxPositions the most positions that a search holds
 */
public record Limits(int maxTable, int maxPositions) implements Serializable {
  public static final Limits DEFAULT = new Limits(GrundyTable.DEFAULT_LIMIT, Search.DEFAULT_LIMIT);

  /** Refuses numbers that are out of range. */
  public static Limits of(long maxTable, long maxPositions) {
    return new Limits(
        checked(Setting.MAX_TABLE, maxTable, GrundyTable.LARGEST_LIMIT),
        checked(Setting.MAX_POSITIONS, maxPositions, Search.LARGEST_LIMIT));
  }

  private static int checked(Setting setting, long value, int most) {
    if (value < 1 || value > most) {
      throw Refusal.BAD_SETTING.because("%s is %s; it must be from 1 to %s", setting, value, most);
    }
    return (int) value;
  }
}
