package dev.nimsum.theory;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntBinaryOperator;

/**
 * Computes one stage of the table of a take-and-break game without trying every split.
 *
 * <p>A common value can only come from a split with a rare part (see {@link SparseSpace}), so those
 * few splits give the least common value that is out of reach. That is the pile's value unless a
 * {@link RareCheck} finds a smaller rare one.
 */
final class SparseMex {
  private static final int BLOCK = 64;
  private static final int PILES_PER_TASK = 32 * BLOCK;
  private static final int FAILED = -1;

  private final TakeAndBreak rules;
  private final int[] values;
  private final int from;
  private final SparseSpace space;
  private int[] rarePiles = new int[BLOCK];
  private int rareCount;
  private long steps;

  /** A power of two above every value, and so above every XOR of values. */
  private int bound = 1;

  /** At {@code value * BLOCK + i}: pile i of the block has a move to this common value. */
  private boolean[] reached;

  /** Fills in the values from this pile on, and returns the steps taken. */
  static long extend(TakeAndBreak rules, int[] values, int from) {
    SparseMex stage = new SparseMex(rules, values, from);
    if (!stage.rareValuesHaveStopped()) {
      return stage.checkEachPile();
    }
    long steps = stage.checkAfterwards();
    return steps != FAILED ? steps : new SparseMex(rules, values, from).checkEachPile();
  }

  private SparseMex(TakeAndBreak rules, int[] values, int from) {
    this.rules = rules;
    this.values = values;
    this.from = Math.max(from, 1);
    for (int pile = 0; pile < from; pile++) {
      bound = Math.max(bound, 2 * Integer.highestOneBit(values[pile]));
    }
    reached = new boolean[bound * BLOCK];
    space = SparseSpace.choose(rules, values, from, bound);
    for (int pile = 1; pile < from; pile++) {
      noteIfRare(pile);
    }
  }

  private boolean rareValuesHaveStopped() {
    return from >= 8 * PILES_PER_TASK && rareCount > 0 && rarePiles[rareCount - 1] < from / 2;
  }

  private long checkEachPile() {
    RareCheck check = new RareCheck(rules, space, values);
    compute(from, values.length, (pile, candidate) -> check.mex(pile, candidate, bound));
    return steps + check.steps();
  }

  /**
   * Assumes that every value is common, while other threads check that. The steps do not depend on
   * the threads, and a stage with any wrong assumption is thrown away.
   */
  private long checkAfterwards() {
    Deque<ForkJoinTask<Long>> checks = new ArrayDeque<>();
    for (int first = from; first < values.length; first += PILES_PER_TASK) {
      int start = first;
      int end = Math.min(first + PILES_PER_TASK, values.length);
      compute(start, end, (pile, candidate) -> candidate);
      int boundSoFar = bound;
      checks.push(ForkJoinTask.adapt(() -> check(start, end, boundSoFar)).fork());
    }
    boolean failed = false;
    // Newest first, so that this thread runs whatever no other has started.
    for (ForkJoinTask<Long> check : checks) {
      if (check.tryUnfork()) {
        check.quietlyInvoke();
      }
      failed |= check.join() == FAILED;
      steps += check.join();
    }
    return failed ? FAILED : steps;
  }

  private long check(int start, int end, int boundSoFar) {
    RareCheck check = new RareCheck(rules, space, values);
    for (int pile = start; pile < end; pile++) {
      if (check.mex(pile, values[pile], boundSoFar) != values[pile]) {
        return FAILED;
      }
    }
    return check.steps();
  }

  /** Takes each pile's value from {@code decide}, which is given the pile and its candidate. */
  private void compute(int start, int end, IntBinaryOperator decide) {
    for (int first = start; first < end; first += BLOCK) {
      int count = Math.min(BLOCK, end - first);
      // The rare piles from nearEnd to farEnd leave a known other part in every pile of the block.
      int nearEnd = rareBelow(BLOCK);
      int farEnd = Math.max(nearEnd, rareBelow(first - space.take()));
      Arrays.fill(reached, false);
      for (int take : rules.splittingTakes) {
        markBlock(first - take, nearEnd, farEnd);
      }
      for (int i = 0; i < count; i++) {
        store(first + i, decide.applyAsInt(first + i, candidate(first + i, i, nearEnd, farEnd)));
      }
      steps +=
          count * (rules.shrinkingTakes.length + (long) rareCount * rules.splittingTakes.length);
    }
  }

  private int rareBelow(int pile) {
    int found = Arrays.binarySearch(rarePiles, 0, rareCount, pile);
    return found >= 0 ? found : -found - 1;
  }

  /** Marks the splits of {@code stones + i} with a rare part, for each pile i of the block. */
  private void markBlock(int stones, int rareFrom, int rareTo) {
    int[] values = this.values;
    boolean[] reached = this.reached;
    // The mask changes no index, but lets the JIT drop the range check.
    int mask = reached.length - 1;
    for (int rare = rareFrom; rare < rareTo; rare++) {
      int rest = stones - rarePiles[rare];
      int value = values[rarePiles[rare]];
      // Four loads and then four stores run markedly faster than the two in turn.
      for (int i = 0; i < BLOCK; i += 4) {
        int a = values[rest + i] ^ value;
        int b = values[rest + i + 1] ^ value;
        int c = values[rest + i + 2] ^ value;
        int d = values[rest + i + 3] ^ value;
        reached[(a * BLOCK + i) & mask] = true;
        reached[(b * BLOCK + i + 1) & mask] = true;
        reached[(c * BLOCK + i + 2) & mask] = true;
        reached[(d * BLOCK + i + 3) & mask] = true;
      }
    }
  }

  /** The least common value that pile i of the block cannot reach, or else the bound. */
  private int candidate(int pile, int i, int nearEnd, int farEnd) {
    reached[i] |= rules.allows(pile, 0);
    for (int take : rules.shrinkingTakes) {
      if (take < pile) {
        reached[values[pile - take] * BLOCK + i] = true;
      }
    }
    for (int take : rules.splittingTakes) {
      markPile(pile - take, i, 0, nearEnd);
      markPile(pile - take, i, farEnd, rareCount);
    }
    int value = 0;
    while (value < bound && (space.isRare(value, pile) || reached[value * BLOCK + i])) {
      value++;
    }
    return value;
  }

  /** Equal parts need not be left out of Grundy's game: they give 0, which is rare there. */
  private void markPile(int stones, int i, int rareFrom, int rareTo) {
    for (int rare = rareFrom; rare < rareTo && rarePiles[rare] < stones; rare++) {
      int part = rarePiles[rare];
      reached[(values[part] ^ values[stones - part]) * BLOCK + i] = true;
    }
  }

  private void store(int pile, int value) {
    values[pile] = value;
    if (value == bound) {
      bound *= 2;
      reached = Arrays.copyOf(reached, bound * BLOCK);
    }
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
