package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PooledSolver;
import java.util.List;
import java.util.stream.IntStream;

/** Take any number from a largest pile. */
public final class Greedy extends Ruleset {
  public static final Variant VARIANT =
      Variant.plain(
              "greedy",
              "take any number from a largest pile",
              Variant.ANY_PILE,
              new Greedy(),
              Formula::new)
          .alsoCalled("greedy nim");

  private static final int SIZE = 0;
  private static final int COUNT = 1;

  private Greedy() {
    super(PositionForm.PILES, MoveStyle.TAKES);
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    if (piles[index] == largest(piles, 0, piles.length)[SIZE]) {
      out.leaveAny(0, piles[index] - 1);
    }
  }

  @Override
  public int nextPlace(long[] piles, int from) {
    long largest = largest(piles, 0, piles.length)[SIZE];
    return IntStream.range(from, piles.length)
        .filter(i -> largest > 0 && piles[i] == largest)
        .findFirst()
        .orElse(-1);
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    long[] largest = largest(piles, from, to);
    return Counts.multiply(largest[SIZE], largest[COUNT]);
  }

  /** The size of the largest piles, and their count. */
  private static long[] largest(long[] piles, int from, int to) {
    return largestUpTo(Long.MAX_VALUE, piles, from, to);
  }

  private static long[] largestUpTo(long bound, long[] piles, int from, int to) {
    long size = 0;
    long count = 0;
    for (int i = from; i < to; i++) {
      if (piles[i] >= size && piles[i] <= bound) {
        count = piles[i] == size ? count + 1 : 1;
        size = piles[i];
      }
    }
    return new long[] {size, count};
  }

  /** The player to move wins if the largest piles are odd in number. */
  private static final class Formula extends PooledSolver {
    Formula(GameSpec spec) {
      super(spec);
    }

    @Override
    public long[] summarize(long[] piles, int from, int to) {
      return largest(piles, from, to);
    }

    @Override
    public long[] merge(long[] left, long[] right) {
      if (left[SIZE] == right[SIZE]) {
        return new long[] {left[SIZE], left[COUNT] + right[COUNT]};
      }
      return (left[SIZE] > right[SIZE] ? left : right).clone();
    }

    @Override
    public long outcome(long[] summary) {
      return summary[SIZE] == 0 ? 0 : summary[COUNT] % 2;
    }

    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      long[] largest = summarize(piles, from, to);
      long least = 0;
      long most = largest[SIZE] - 1;
      if (largest[COUNT] == 1) {
        // The runners-up become the largest: join them if they are odd in number, else stay below.
        long[] next = largestUpTo(most, piles, from, to);
        boolean join = next[SIZE] == 0 || next[COUNT] % 2 == 1;
        least = join ? next[SIZE] : 0;
        most = join ? next[SIZE] : next[SIZE] - 1;
      }
      for (int i = from; i < to; i++) {
        if (piles[i] == largest[SIZE]) {
          out.addAnyTake(i - from, piles[i], least, most);
        }
      }
    }

    @Override
    public List<String> explain(long[] piles) {
      long[] largest = summarize(piles, 0, piles.length);
      return List.of(
          "The player to move wins if an odd number of non-empty piles are the largest.",
          largest[SIZE] == 0
              ? "There are no stones."
              : "Largest: "
                  + Explanations.count(largest[COUNT], "pile")
                  + " of "
                  + largest[SIZE]
                  + ".",
          Explanations.verdict(outcome(largest)));
    }

    /** Both outcomes get ties for the largest pile, or else a tie would tell the winner. */
    @Override
    public void steer(long[] piles, int count, boolean losing, Dice dice) {
      long largest = summarize(piles, 0, count)[SIZE];
      for (int i = 0; i < count; i++) {
        piles[i] = dice.index(3) == 0 ? largest : piles[i];
      }
    }
  }
}
