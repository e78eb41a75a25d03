package dev.nimsum.solve;

import java.util.Arrays;

/**
 * Solves a game with no Grundy values whose winner follows from a few counts over all its piles.
 */
public abstract class PooledSolver extends GameSolver {
  protected PooledSolver(GameSpec spec) {
    super(spec, SumKind.POOLED);
  }

  /** All that matters of these piles, in a new array whose length depends on the game alone. */
  public abstract long[] summarize(long[] piles, int from, int to);

  /**
   * The summary of two lists of piles together, in a new array. Associative and commutative. By
   * default a summary holds counts, which are added.
   */
  public long[] merge(long[] left, long[] right) {
    long[] counts = new long[left.length];
    Arrays.setAll(counts, i -> left[i] + right[i]);
    return counts;
  }

  /** What {@link #value} gives for the piles of a summary. */
  public abstract long outcome(long[] summary);

  /** Subclasses' summaries are small enough for the JIT to keep them off the heap. */
  @Override
  public long value(long[] piles, int from, int to) {
    return outcome(summarize(piles, from, to));
  }
}
