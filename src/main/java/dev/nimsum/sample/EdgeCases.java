package dev.nimsum.sample;

import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The positions that break solvers. */
final class EdgeCases implements Serializable {
  private static final int PILES_TO_SHOW_A_PERIOD = 4096;

  /** Powers of ten, and the Fibonacci numbers, at which a rounded golden ratio goes wrong. */
  private static final long[] ROUND =
      LongStream.concat(
              LongStream.iterate(10, power -> 10 * power).limit(18),
              Stream.iterate(
                      new long[] {2, 3},
                      pair -> pair[0] > 0,
                      pair -> new long[] {pair[1], pair[0] + pair[1]})
                  .mapToLong(pair -> pair[0]))
          .toArray();

  private final Space space;

  /** Groups of telling sizes, each group as likely: the ends, powers of two, period boundaries. */
  private final long[][] groups;

  EdgeCases(Space space, boolean thorough) {
    this.space = space;
    Range size = space.size();
    groups =
        Stream.of(
                LongStream.of(size.min(), size.max(), 1),
                LongStream.range(1, 63).map(bit -> 1L << bit),
                space.columns().isEmpty() ? periodBoundaries(space) : aroundParams(space),
                thorough ? LongStream.of(ROUND) : LongStream.empty())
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

  /** A table for each row would cost too much, and a period is often the sum of two params. */
  private static LongStream aroundParams(Space space) {
    LongSummaryStatistics all =
        space.columns().values().stream().flatMapToLong(LongStream::of).summaryStatistics();
    long sum = Math.max(1, all.getMin() + all.getMax());
    return LongStream.of(0, 1, 2, space.size().max() / sum - 1)
        .flatMap(n -> LongStream.of(n * sum, n * sum + all.getMin(), n * sum + all.getMax()));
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

  void draw(Draft draft) {
    SeededDice dice = draft.dice;
    Range range = space.piles();
    long[] counts = {range.min(), range.max(), dice.between(range.min(), range.max())};
    draft.count = space.fitting(counts[dice.index(counts.length)]);
    fill(draft);
  }

  /** Draws the sizes of as many piles as the draft has. */
  void fill(Draft draft) {
    SeededDice dice = draft.dice;
    long[] piles = draft.piles;
    int count = draft.count;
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
    for (int i = 0; i < space.board().size(); i++) {
      piles[i] = Math.min(piles[i], space.board().get(i));
    }
  }

  private long telling(SeededDice dice) {
    long[] group = groups[dice.index(groups.length)];
    return group[dice.index(group.length)];
  }
}
