package dev.nimsum.sample;

import dev.nimsum.solve.Dice;

/** SplitMix64, written out so that no JDK can change what a seed gives. Reused from row to row. */
final class SeededDice implements Dice {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private long smallest;
  private long largest;
  private long state;
  private long rolls;

  /** Scrambles a number; no two give the same result. */
  static long mix(long number) {
    long bits = (number ^ number >>> 30) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
    return bits ^ bits >>> 31;
  }

  static long mix(long seed, long index) {
    return mix(mix(seed + GOLDEN_GAMMA) + index);
  }

  void restart(long seed, long index, Range size) {
    state = mix(seed, index);
    smallest = size.min();
    largest = size.max();
    rolls = 0;
  }

  void setPiles(long least, long most) {
    smallest = least;
    largest = most;
  }

  /**
   * Often an end of the range, and otherwise as likely to have any one number of bits as any other.
   */
  long anyMagnitude(Range range) {
    long span = range.max() - range.min();
    return switch (index(8)) {
      case 0 -> range.min();
      case 1 -> range.max();
      default ->
          range.min() + between(0, span >> index(Long.SIZE - Long.numberOfLeadingZeros(span | 1)));
    };
  }

  /** How often it was rolled since the restart. */
  long rolls() {
    return rolls;
  }

  @Override
  public long smallestPile() {
    return smallest;
  }

  @Override
  public long largestPile() {
    return largest;
  }

  /** Lemire's method: the high word of a product, redrawn in the few cases that would bias it. */
  @Override
  public long between(long least, long most) {
    long span = most - least + 1;
    while (true) {
      rolls++;
      state += GOLDEN_GAMMA;
      long bits = mix(state);
      if (span < 0) {
        return bits >>> 1;
      }
      long low = bits * span;
      if (Long.compareUnsigned(low, span) >= 0 || low >= Long.remainderUnsigned(-span, span)) {
        return least + Math.multiplyHigh(bits, span) + (bits >> 63 & span);
      }
    }
  }

  /** Above 0 and below 1. */
  double fraction() {
    rolls++;
    state += GOLDEN_GAMMA;
    return (mix(state) >>> 11 | 1) * 0x1p-53;
  }

  /** Where a seeded permutation of 0 to size - 1 takes an index: a Feistel network, iterated. */
  static long permute(long seed, long index, long size) {
    int half = (65 - Long.numberOfLeadingZeros(size)) / 2;
    long mask = (1L << half) - 1;
    long result = index;
    do {
      for (int round = 0; round < 4; round++) {
        long low = result & mask;
        result = low << half | ((result >>> half ^ mix(seed + round, low)) & mask);
      }
    } while (Long.compareUnsigned(result, size) >= 0);
    return result;
  }
}
