package dev.nimsum.theory;

/**
 * Decides whether a pile has a rare value. Nearly always it has not, and a small share of its
 * splits shows that: they are tried only until every smaller rare value has been reached. Not
 * thread-safe.
 */
final class RareCheck {
  private static final int RUN = 64;
  private static final int MOST_RUNS = 512;
  private static final int SAMPLED_PARTS = 100_000;

  /** Squares of evenly scattered fractions, in 32 bits: early piles have the most varied values. */
  private static final long[] RUN_STARTS = new long[MOST_RUNS];

  static {
    for (int run = 0; run < MOST_RUNS; run++) {
      long fraction = (run * 0x9E3779B9) >>> 16;
      RUN_STARTS[run] = fraction * fraction;
    }
  }

  private final TakeAndBreak rules;
  private final SparseSpace space;
  private final int[] values;
  private boolean[] unreached = new boolean[0];
  private int unreachedCount;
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
    }
    int rare = 0;
    for (int value = 0; value < candidate; value++) {
      boolean isRare = space.isRare(value, pile);
      unreached[value] = isRare;
      rare += isRare ? 1 : 0;
    }
    unreachedCount = rare;
    tryMoves(pile);
    int mex = candidate;
    for (int value = candidate - 1; unreachedCount > 0; value--) {
      mex = reach(value) ? value : mex;
    }
    return mex;
  }

  long steps() {
    return steps;
  }

  private void tryMoves(int pile) {
    if (rules.allows(pile, 0)) {
      reach(0);
    }
    for (int take : rules.shrinkingTakes) {
      if (take < pile) {
        reach(values[pile - take]);
      }
    }
    for (int take : rules.splittingTakes) {
      int stones = pile - take;
      int parts = (rules.unequalParts ? stones - 1 : stones) / 2;
      // Neighbouring splits give much the same values, so runs from all over come first.
      int runs = Math.min(MOST_RUNS, parts / (8 * RUN));
      long span = Math.min(parts - RUN, SAMPLED_PARTS);
      for (int run = 0; run < runs && unreachedCount > 0; run++) {
        tryRun(stones, 1 + (int) (RUN_STARTS[run] * span >>> 32));
      }
      int part = 1;
      for (; part + RUN <= parts && unreachedCount > 0; part += RUN) {
        tryRun(stones, part);
      }
      for (; part <= parts && unreachedCount > 0; part++, steps++) {
        reach(values[part] ^ values[stones - part]);
      }
    }
  }

  private void tryRun(int stones, int firstPart) {
    int[] values = this.values;
    boolean[] unreached = this.unreached;
    // The mask changes no index, but lets the JIT drop the range check.
    int mask = unreached.length - 1;
    for (int part = firstPart; part < firstPart + RUN; part += 4) {
      int rest = stones - part;
      int a = (values[part] ^ values[rest]) & mask;
      int b = (values[part + 1] ^ values[rest - 1]) & mask;
      int c = (values[part + 2] ^ values[rest - 2]) & mask;
      int d = (values[part + 3] ^ values[rest - 3]) & mask;
      if (unreached[a] | unreached[b] | unreached[c] | unreached[d]) {
        reach(a);
        reach(b);
        reach(c);
        reach(d);
      }
    }
    steps += RUN;
  }

  /** Tells whether the value was still unreached. */
  private boolean reach(int value) {
    boolean wasUnreached = unreached[value];
    unreached[value] = false;
    unreachedCount -= wasUnreached ? 1 : 0;
    return wasUnreached;
  }
}
