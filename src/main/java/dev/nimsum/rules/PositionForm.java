package dev.nimsum.rules;

import dev.nimsum.error.Rejection;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What the list of numbers that makes a position is like: what does not matter about it, and how
 * long it may be. It decides which positions count as the same, and what a blank cell means.
 *
 * @param ignoresPadding whether a position stays the same if a 0 is added at its end
 * @param isBoards whether the numbers stand for {@link Boards}, and are read and written as such
 * @param takesAnyList false if {@link Ruleset#legalize} may change a list of whole parts
 */
public record PositionForm(
    boolean ignoresOrder,
    boolean ignoresPadding,
    Parts parts,
    int fewestPiles,
    int mostPiles,
    boolean isBoards,
    boolean takesAnyList)
    implements Serializable {
  /** Any number of piles in any order, of which an empty one is as good as none. */
  public static final PositionForm PILES = new PositionForm(true, true);

  /** Places of tokens in any order, of which 0 is a place like any other. */
  public static final PositionForm TOKENS = new PositionForm(true, false);

  /** Piles in order, of which only empty ones at the end do not matter. */
  public static final PositionForm STEPS = new PositionForm(false, true);

  /** Numbers that each have a meaning of their own. */
  public static final PositionForm TUPLE = new PositionForm(false, false);

  public static final PositionForm BOARDS =
      new PositionForm(false, false, Parts.WHOLE, 0, Integer.MAX_VALUE, true, false);

  private PositionForm(boolean ignoresOrder, boolean ignoresPadding) {
    this(ignoresOrder, ignoresPadding, Parts.NUMBERS, 0, Integer.MAX_VALUE, false, true);
  }

  public PositionForm withLength(int fewest, int most) {
    return new PositionForm(
        ignoresOrder, ignoresPadding, parts, fewest, most, isBoards, takesAnyList);
  }

  /** Parts of several numbers may stand in any order, whatever holds of their numbers. */
  public PositionForm withParts(Parts other, boolean anyList) {
    return new PositionForm(
        ignoresOrder, ignoresPadding, other, fewestPiles, mostPiles, isBoards, anyList);
  }

  /** A position for a message, cut short if it is long. */
  public String show(long[] position) {
    return isBoards ? Rejection.quote(Boards.text(position)) : Rejection.show(position);
  }

  /** Whether a 0 may be put in anywhere, and the position is still the same and still valid. */
  public boolean ignoresZeros() {
    return ignoresOrder && ignoresPadding && fewestPiles == 0;
  }

  /**
   * Brings equivalent lists into one standard form, in place, and returns how many numbers are
   * left.
   */
  public int normalize(long[] piles, int count) {
    int kept = count;
    if (ignoresZeros()) {
      kept = 0;
      for (int i = 0; i < count; i++) {
        piles[kept] = piles[i];
        kept += piles[i] == 0 ? 0 : 1;
      }
    }
    while (ignoresPadding && kept > fewestPiles && piles[kept - 1] == 0) {
      kept--;
    }
    if (ignoresOrder) {
      Arrays.sort(piles, 0, kept);
    } else if (parts.step() > 1) {
      parts.sort(piles, kept);
    }
    return kept;
  }
}
