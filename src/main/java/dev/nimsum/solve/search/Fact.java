package dev.nimsum.solve.search;

/**
 * What is known of a part, as an int: its exact value, or else a mask of the small values that it
 * does not have.
 */
final class Fact {
  static final int NONE = 0;

  /** Values from this one on cannot be ruled out one by one. */
  static final int MASKED = 31;

  private Fact() {}

  static int exactly(int value) {
    return ~value;
  }

  static boolean isExact(int fact) {
    return fact < 0;
  }

  static int value(int exact) {
    return ~exact;
  }

  /** The mask that rules out this value, if it can. */
  static int not(int value) {
    return value < MASKED ? 1 << value : NONE;
  }

  static boolean rulesOut(int fact, int value) {
    return isExact(fact) ? value(fact) != value : (fact & not(value)) != 0;
  }

  /** The least value that a mask leaves. */
  static int least(int mask) {
    return Integer.numberOfTrailingZeros(~mask);
  }

  static int both(int one, int other) {
    return isExact(one) ? one : isExact(other) ? other : one | other;
  }
}
