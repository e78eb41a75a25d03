package dev.nimsum.sample;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;

/** Numbers every position of a space, or one of each set of equivalent ones, shortest first. */
final class Listing implements Serializable {
  /** Any size from here on is given as this. */
  static final long UNCOUNTED = 1_000_000_000_000_000_000L;

  private final Space space;
  private final boolean ascending;

  /** Whether shorter positions are listed as longer ones that have empty piles to spare. */
  private final boolean padded;

  private final int fewest;
  private final long sizes;

  /** Entry i counts the positions of fewer than {@code fewest + i} piles. */
  private final long[] before;

  Listing(Space space, boolean distinct) {
    this.space = space;
    ascending = distinct && space.game().form().ignoresOrder();
    padded = distinct && space.game().form().ignoresPadding() && space.size().min() == 0;
    fewest = (int) (padded ? space.piles().max() : space.piles().min());
    sizes = Math.min(space.size().max() - space.size().min(), UNCOUNTED) + 1;
    before = new long[(int) space.piles().max() - fewest + 2];
    for (int i = 1; i < before.length; i++) {
      long more = before[i - 1] == UNCOUNTED ? 0 : lists(sizes, fewest + i - 1);
      before[i] = Math.min(before[i - 1] + more, UNCOUNTED);
    }
  }

  long size() {
    return before[before.length - 1];
  }

  /** How many lists of a length there are over so many sizes. */
  private long lists(long sizes, int length) {
    long count = 1;
    long factors = ascending ? Math.min(length, sizes - 1) : sizes == 1 ? 0 : length;
    for (long i = 1; i <= factors && count < UNCOUNTED; i++) {
      count =
          ascending ? scale(count, sizes + length - 1 - factors + i, i) : scale(count, sizes, 1);
    }
    return count;
  }

  private static long scale(long count, long times, long over) {
    if (Math.multiplyHigh(count, times) == 0 && count * times >= 0) {
      return Math.min(count * times / over, UNCOUNTED);
    }
    BigInteger product = BigInteger.valueOf(count).multiply(BigInteger.valueOf(times));
    return product.divide(BigInteger.valueOf(over)).min(BigInteger.valueOf(UNCOUNTED)).longValue();
  }

  /** Writes the position of this number, and returns how many piles it has. */
  int get(long number, long[] piles) {
    int found = Arrays.binarySearch(before, number);
    int longer = found >= 0 ? found : -found - 2;
    int count = fewest + longer;
    long rest = number - before[longer];
    for (int i = count - 1; i >= 0; i--) {
      long offset = ascending ? largestOf(rest, i + 1) : rest % sizes;
      rest = ascending ? rest - (offset == 0 ? 0 : lists(offset, i + 1)) : rest / sizes;
      piles[i] = space.size().min() + offset;
    }
    return padded ? unpad(piles, count) : count;
  }

  /** Ascending lists are numbered by their last size: all that stay below it come before. */
  private long largestOf(long number, int length) {
    long low = 0;
    long high = Math.min(sizes - 1, number);
    while (low < high) {
      long middle = (low + high + 1) / 2;
      if (lists(middle, length) <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private int unpad(long[] piles, int count) {
    int kept = count;
    while (kept > space.piles().min() && piles[ascending ? count - kept : kept - 1] == 0) {
      kept--;
    }
    System.arraycopy(piles, ascending ? count - kept : 0, piles, 0, kept);
    return kept;
  }
}
