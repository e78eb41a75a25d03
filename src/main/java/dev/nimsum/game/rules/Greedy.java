package dev.nimsum.game.rules;

import dev.nimsum.game.Counts;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PooledGame;
import dev.nimsum.game.PositionOptions;
import java.util.List;
import java.util.stream.IntStream;

/** Take any number from a largest pile. The player to move wins if those are odd in number. */
public final class Greedy extends PooledGame {
  private static final int SIZE = 0;
  private static final int COUNT = 1;

  public Greedy() {
    super("greedy", null);
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    if (piles[index] == summarize(piles, 0, piles.length)[SIZE]) {
      out.leaveAny(0, piles[index] - 1);
    }
  }

  @Override
  protected int nextPlace(long[] piles, int from) {
    long largest = summarize(piles, 0, piles.length)[SIZE];
    return IntStream.range(from, piles.length)
        .filter(i -> largest > 0 && piles[i] == largest)
        .findFirst()
        .orElse(piles.length);
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    long[] largest = summarize(piles, from, to);
    return Counts.multiply(largest[SIZE], largest[COUNT]);
  }

  @Override
  public long[] summarize(long[] piles, int from, int to) {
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
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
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
