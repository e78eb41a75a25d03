package dev.nimsum.theory;

import java.util.stream.LongStream;

/**
 * Decides whether a pile has a rare value. Nearly always it has not, and a small share of its
 * splits shows that: they are tried only until every smaller rare value has been reached. Not
 * thread-safe.
 */
final class RareCheck {
  private static final int RUN = 192;
  private static final int MOST_RUNS = 256;
  private static final int SAMPLED_PARTS = 100_000;

  /** Squares of evenly scattered fractions, in 32 bits: early piles have the most varied values. */
  private static final long[] RUN_STARTS =
      LongStream.range(0, MOST_RUNS)
          .map(run -> (run * 0x9E37) & 0xFFFF)
          .map(part -> part * part)
          .toArray();

  private final TakeAndBreak rules;
  private final SparseSpace space;
  private final int[] values;
  private boolean[] unreached = new boolean[0];

  /** Which values are rare, at even piles and at odd ones. */
  private final boolean[][] rareAt = new boolean[2][0];

  /** No value below this is unreached. */
  private int least;

  private long steps;

  RareCheck(TakeAndBreak rules, SparseSpace space, int[] values) {
    this.rules = rules;
    this.space = space;
    this.values = values;
  }

  /**
   * The value of a pile, given the least common value that it cannot reach.
   *
   * @param bound a power of two above the values of all smaller piles, and at least the candidate
   */
  int mex(int pile, int candidate, int bound) {
    if (unreached.length < bound) {
      unreached = new boolean[bound];
      for (int parity = 0; parity < 2; parity++) {
        rareAt[parity] = new boolean[bound];
        for (int value = 0; value < bound; value++) {
          rareAt[parity][value] = space.isRare(value, parity);
        }
      }
    }
    System.arraycopy(rareAt[pile & 1], 0, unreached, 0, candidate);
    least = 0;
    unreached[0] &= !rules.allows(pile, 0);
    for (int take : rules.shrinkingTakes) {
      if (take < pile) {
        unreached[values[pile - take]] = false;
      }
    }
    for (int take : rules.splittingTakes) {
      trySplits(pile - take, candidate);
    }
    return isSettled(candidate) ? candidate : least;
  }

  long steps() {
    return steps;
  }

  private void trySplits(int stones, int candidate) {
    int parts = (rules.unequalParts ? stones - 1 : stones) / 2;
    // Neighbouring splits give much the same values, so runs from all over come first.
    int runs = Math.min(MOST_RUNS, parts / (8 * RUN));
    long span = Math.min(parts - RUN, SAMPLED_PARTS);
    for (int run = 0; run < runs && !isSettled(candidate); run++) {
      int first = 1 + (int) ((RUN_STARTS[run] * span) >>> 32);
      tryParts(stones, first, first + RUN);
    }
    for (int first = 1; first <= parts && !isSettled(candidate); first += 4 * RUN) {
      tryParts(stones, first, Math.min(first + 4 * RUN, parts + 1));
    }
  }

  private void tryParts(int stones, int from, int to) {
    int[] values = this.values;
    boolean[] unreached = this.unreached;
    // The mask changes no index, but lets the JIT drop the range check.
    int mask = unreached.length - 1;
    for (int part = from; part < to; part++) {
      unreached[(values[part] ^ values[stones - part]) & mask] = false;
    }
    steps += to - from;
  }

  /** Whether every rare value below the candidate has been reached. */
  private boolean isSettled(int candidate) {
    while (least < candidate && !unreached[least]) {
      least++;
    }
    return least == candidate;
  }
}
