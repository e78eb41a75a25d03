package dev.nimsum.sample;

import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The positions that break solvers. */
final class EdgeCases implements Serializable {
  private static final int PILES_TO_SHOW_A_PERIOD = 4096;

  private final Space space;

  /** Groups of telling sizes, each group as likely: the ends, powers of two, period boundaries. */
  private final long[][] groups;

  EdgeCases(Space space) {
    this.space = space;
    Range size = space.size();
    groups =
        Stream.of(
                LongStream.of(size.min(), size.max(), 1),
                LongStream.range(1, 63).map(bit -> 1L << bit),
                periodBoundaries(space))
            .map(
                centres ->
                    centres
                        .flatMap(centre -> LongStream.of(centre - 1, centre, centre + 1))
                        .filter(pile -> pile >= size.min() && pile <= size.max())
                        .distinct()
                        .toArray())
            .filter(group -> group.length > 0)
            .toArray(long[][]::new);
  }

  private static LongStream periodBoundaries(Space space) {
    // The rows must not depend on whether the table has been forgotten since it was built.
    space.game().periodWithin(space.size().max());
    Period period = space.game().periodWithin(PILES_TO_SHOW_A_PERIOD);
    if (period == null || period.length() < 0) {
      return LongStream.empty();
    }
    long first = (space.size().min() - period.preperiod()) / period.length();
    long last = (space.size().max() - period.preperiod()) / period.length();
    return LongStream.of(0, 1, 2, first + 1, last)
        .map(n -> period.preperiod() + n * period.length());
  }

  /** Writes a position, and returns how many piles it has. */
  int draw(long[] piles, SeededDice dice) {
    Range range = space.piles();
    long[] counts = {range.min(), range.max(), dice.between(range.min(), range.max())};
    int count = (int) counts[dice.index(counts.length)];
    long least = space.size().min();
    int style = dice.index(5);
    for (int i = 0; i < count; i++) {
      piles[i] =
          switch (style) {
            case 0 -> least + dice.between(0, Math.min(1, space.size().max() - least));
            case 1 -> i == 0 ? telling(dice) : piles[0];
            case 2 -> i % 2 == 0 ? dice.pile() : piles[i - 1];
            case 3 -> dice.index(2) == 0 ? dice.pile() : telling(dice);
            default -> telling(dice);
          };
    }
    dice.shuffle(piles, count);
    return count;
  }

  private long telling(SeededDice dice) {
    long[] group = groups[dice.index(groups.length)];
    return group[dice.index(group.length)];
  }
}
