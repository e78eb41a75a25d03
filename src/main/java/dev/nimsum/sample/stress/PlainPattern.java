package dev.nimsum.sample.stress;

import dev.nimsum.solve.Dice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of any game. Lost ones matter, since a search for a winning move ends early on the
 * others.
 */
public enum PlainPattern implements PilePattern {
  WON("random", false),
  LOST("random", true),
  EQUAL("all equal", null),
  PAIRS("equal in pairs", null),
  DISTINCT("all different", true),
  ASCENDING("ascending", false),
  DESCENDING("descending", false);

  private final String words;
  private final @Nullable Boolean isLost;

  PlainPattern(String words, @Nullable Boolean isLost) {
    this.words = words;
    this.isLost = isLost;
  }

  @Override
  public String words() {
    return words;
  }

  @Override
  public @Nullable Boolean isLost() {
    return isLost;
  }

  @Override
  public void fill(long[] piles, int count, Dice dice) {
    if (this == EQUAL) {
      Arrays.fill(piles, 0, count, dice.largestPile());
      return;
    }
    for (int i = 0; i < count; i++) {
      piles[i] =
          switch (this) {
            case PAIRS -> i % 2 == 0 ? dice.pile() : piles[i - 1];
            case DISTINCT, DESCENDING -> inSlice(i, count, dice);
            case ASCENDING -> inSlice(count - 1 - i, count, dice);
            default -> dice.pile();
          };
    }
    if (this == PAIRS || this == DISTINCT) {
      dice.shuffle(piles, count);
    }
  }

  /** A pile from one of so many slices of the range, counted from the top. They may overlap. */
  private static long inSlice(int slice, int slices, Dice dice) {
    long span = dice.largestPile() - dice.smallestPile();
    if (span < slices) {
      return dice.largestPile() - slice * (span + 1) / slices;
    }
    long width = span / slices;
    return dice.largestPile() - slice * width - dice.between(0, width - 1);
  }
}
