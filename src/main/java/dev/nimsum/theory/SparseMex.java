package dev.nimsum.theory;

import java.util.Arrays;

/**
 * Computes one stage of the table of a take-and-break game without trying every split.
 *
 * <p>A common value can only come from a split with a rare part (see {@link SparseSpace}), so those
 * few splits give the least common value that is out of reach. That is the pile's value unless a
 * smaller rare one is out of reach too. {@link Witnesses} rule out nearly all of those, and the
 * remaining splits are tried only until the others are ruled out.
 */
final class SparseMex {
  private static final int BLOCK = 64;

  private final TakeAndBreak rules;
  private final int[] values;
  private final int from;
  private final SparseSpace space;
  private final Witnesses witnesses;
  private int[] rarePiles = new int[BLOCK];
  private int rareCount;
  private int largestValue;
  private long steps;

  /** At {@code value * BLOCK + i}: pile i of the block has a move to the value. */
  private boolean[] reached;

  /** For each value, a bit for each pile of the block that has a witness for it. */
  private long[] witnessed;

  /** The rare values that are yet to be ruled out for the pile at hand. */
  private boolean[] doubtful;

  SparseMex(TakeAndBreak rules, int[] values, int from) {
    this.rules = rules;
    this.values = values;
    this.from = Math.max(from, 1);
    for (int pile = 0; pile < from; pile++) {
      largestValue = Math.max(largestValue, values[pile]);
    }
    // No XOR of values reaches the next power of two.
    int bound = Math.max(1, 2 * Integer.highestOneBit(largestValue));
    reached = new boolean[bound * BLOCK];
    witnessed = new long[bound];
    doubtful = new boolean[bound];
    space = SparseSpace.choose(rules, values, from, bound);
    witnesses = new Witnesses(values, from, bound, space.take());
    for (int pile = 1; pile < from; pile++) {
      noteIfRare(pile);
    }
  }

  /** Fills in the values, and returns the steps taken. */
  long run() {
    for (int first = from; first < values.length; first += BLOCK) {
      computeBlock(first, Math.min(BLOCK, values.length - first));
    }
    return steps + witnesses.steps();
  }

  private void computeBlock(int first, int count) {
    // The rare piles from nearEnd to farEnd leave, in every pile of the block, a known other part.
    int nearEnd = rareBelow(BLOCK);
    int farEnd = Math.max(nearEnd, rareBelow(first - space.take()));
    Arrays.fill(reached, false);
    for (int take : rules.splittingTakes) {
      markBlock(first - take, count, nearEnd, farEnd);
    }
    if (rules.unequalParts) {
      // Equal parts were not left out above. They give 0, which is rare and so is found again.
      Arrays.fill(reached, 0, BLOCK, false);
    }
    for (int value = 0; value <= largestValue && rules.splittingTakes.length > 0; value++) {
      witnessed[value] = witnesses.find(value, first, space.rareFrom(value, first));
    }
    for (int i = 0; i < count; i++) {
      int pile = first + i;
      markUnsplit(pile, i);
      for (int take : rules.splittingTakes) {
        markPile(pile - take, i, 0, nearEnd);
        markPile(pile - take, i, farEnd, rareCount);
      }
      store(pile, mex(pile, i));
    }
    steps += count * (rules.shrinkingTakes.length + (long) rareCount * rules.splittingTakes.length);
  }

  private int rareBelow(int pile) {
    int found = Arrays.binarySearch(rarePiles, 0, rareCount, pile);
    return found >= 0 ? found : -found - 1;
  }

  /** Marks the splits of {@code stones + i} with a rare part, for each pile i of the block. */
  private void markBlock(int stones, int count, int rareFrom, int rareTo) {
    int[] values = this.values;
    boolean[] reached = this.reached;
    // The mask changes no index, but lets the JIT drop the range check.
    int mask = reached.length - 1;
    int rare = rareFrom;
    // Two rare piles at a time, as the inner loop is too short to pay for its own set-up.
    for (; rare < rareTo; rare += 2) {
      int one = rarePiles[rare];
      int two = rarePiles[Math.min(rare + 1, rareTo - 1)];
      int valueOne = values[one];
      int valueTwo = values[two];
      int restOne = stones - one;
      int restTwo = stones - two;
      for (int i = 0; i < count; i++) {
        reached[((values[restOne + i] ^ valueOne) * BLOCK + i) & mask] = true;
        reached[((values[restTwo + i] ^ valueTwo) * BLOCK + i) & mask] = true;
      }
    }
  }

  private void markPile(int stones, int i, int rareFrom, int rareTo) {
    for (int rare = rareFrom; rare < rareTo && rarePiles[rare] < stones; rare++) {
      int part = rarePiles[rare];
      if (!rules.unequalParts || 2 * part != stones) {
        reached[(values[part] ^ values[stones - part]) * BLOCK + i] = true;
      }
    }
  }

  private void markUnsplit(int pile, int i) {
    reached[i] |= rules.allows(pile, 0);
    for (int take : rules.shrinkingTakes) {
      if (take < pile) {
        reached[values[pile - take] * BLOCK + i] = true;
      }
    }
  }

  private int mex(int pile, int i) {
    int doubts = 0;
    int candidate = 0;
    for (; candidate < doubtful.length; candidate++) {
      if (!(reached[candidate * BLOCK + i] | (witnessed[candidate] >>> i & 1) != 0)) {
        if (!space.isRare(candidate, pile)) {
          break;
        }
        doubtful[candidate] = true;
        doubts++;
      }
    }
    for (int take : rules.splittingTakes) {
      doubts = doubts == 0 ? 0 : ruleOut(pile - take, doubts);
    }
    int mex = candidate;
    for (int value = candidate - 1; doubts > 0; value--) {
      if (doubtful[value]) {
        doubtful[value] = false;
        mex = value;
        doubts--;
      }
    }
    return mex;
  }

  /** Tries the splits of so many stones until no doubt is left; returns how many are. */
  private int ruleOut(int stones, int doubts) {
    int[] values = this.values;
    boolean[] doubtful = this.doubtful;
    int mask = doubtful.length - 1;
    int last = (rules.unequalParts ? stones - 1 : stones) / 2;
    int left = doubts;
    for (int part = 1; part <= last; part++) {
      int value = (values[part] ^ values[stones - part]) & mask;
      if (doubtful[value]) {
        doubtful[value] = false;
        if (--left == 0) {
          steps += part;
          return 0;
        }
      }
    }
    steps += Math.max(last, 0);
    return left;
  }

  private void store(int pile, int value) {
    values[pile] = value;
    largestValue = Math.max(largestValue, value);
    if (value == doubtful.length) {
      reached = Arrays.copyOf(reached, 2 * reached.length);
      witnessed = Arrays.copyOf(witnessed, 2 * value);
      doubtful = new boolean[2 * value];
    }
    witnesses.add(pile, value);
    noteIfRare(pile);
  }

  private void noteIfRare(int pile) {
    if (rules.splittingTakes.length > 0 && space.isRare(values[pile], pile)) {
      if (rareCount == rarePiles.length) {
        rarePiles = Arrays.copyOf(rarePiles, 2 * rareCount);
      }
      rarePiles[rareCount++] = pile;
    }
  }
}
