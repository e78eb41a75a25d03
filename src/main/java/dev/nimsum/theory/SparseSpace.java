package dev.nimsum.theory;

/**
 * A division of values into rare and common such that splitting a pile into two common ones always
 * gives a rare value. Any division is correct; one that leaves few piles rare is fast.
 *
 * @param mask a value is common if it has an odd number of these bits
 * @param flips 1 if the classes swap from each pile to the next, else 0
 * @param take a take that splits; if the classes swap, all such takes have its parity
 */
record SparseSpace(int mask, int flips, int take) {

  /** The division under which the fewest of the first {@code size} piles are rare. */
  static SparseSpace choose(TakeAndBreak rules, int[] values, int size, int bound) {
    int take = rules.splittingTakes.length == 0 ? 0 : rules.splittingTakes[0];
    boolean mayFlip = !rules.unequalParts;
    for (int other : rules.splittingTakes) {
      mayFlip &= (other - take) % 2 == 0;
    }
    // The parity of the pile is counted as one more bit of the value.
    int[] surplus = new int[2 * bound];
    for (int pile = 1; pile < size; pile++) {
      surplus[values[pile] + ((pile + take) & 1) * bound]++;
    }
    // A Walsh-Hadamard transform turns the counts into rare less common, for every mask at once.
    for (int bit = 1; bit < surplus.length; bit *= 2) {
      for (int low = 0; low < surplus.length; low = (low + bit + 1) & ~bit) {
        int without = surplus[low];
        surplus[low] = without + surplus[low + bit];
        surplus[low + bit] = without - surplus[low + bit];
      }
    }
    int best = 0;
    for (int mask = 1; mask < (mayFlip ? 2 * bound : bound); mask++) {
      best = surplus[mask] < surplus[best] ? mask : best;
    }
    return new SparseSpace(best % bound, best / bound, take);
  }

  boolean isRare(int value, int pile) {
    return ((Integer.bitCount(value & mask) + flips * (pile + take)) & 1) == 0;
  }
}
