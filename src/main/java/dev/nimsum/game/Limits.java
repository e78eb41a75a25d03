package dev.nimsum.game;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.search.Search;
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
        checked("--max-table", maxTable, GrundyTable.LARGEST_LIMIT),
        checked("--max-positions", maxPositions, Search.LARGEST_LIMIT));
  }

  private static int checked(String option, long value, int most) {
    if (value < 1 || value > most) {
      throw new UsageException(option + " is " + value + "; it must be from 1 to " + most);
    }
    return (int) value;
  }
}
