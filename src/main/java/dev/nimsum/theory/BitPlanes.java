package dev.nimsum.theory;

import java.util.Arrays;

/**
 * The value of one position of a subtraction game, for a set that may never come again. It makes no
 * table, and looks for no period. There is a bit set of piles for each value, a plane, and a move
 * shifts it to give the piles that can reach that value. So one OR deals with 64 piles.
 */
public final class BitPlanes {
  /** With these limits the planes take a megabyte at most, and mostly fit the first-level cache. */
  private static final int LARGEST_PILE = 1 << 15;

  private static final int MOST_MOVES = 255;

  /** So many planes lie side by side, word by word, and share the work on each move. */
  private static final int BAND = 4;

  private static final ThreadLocal<BitPlanes> SCRATCH = ThreadLocal.withInitial(BitPlanes::new);

  /** Band after band. Each starts with a word of zeros, for the piles below 0. */
  private long[] bits = {};

  private int bandLength;
  private int bands;

  private BitPlanes() {}

  /** Whether this beats a table, which for small moves soon ends in a period. */
  public static boolean suits(MoveSet set, long largestPile) {
    return largestPile < Math.min(LARGEST_PILE, 16L * set.largest())
        && set.upTo(0).length <= MOST_MOVES;
  }

  /** The XOR of the values of some piles, if this {@link #suits} the largest of them. */
  public static int evaluate(MoveSet set, int largestPile, long[] piles, int from, int to) {
    BitPlanes planes = SCRATCH.get();
    planes.fill(set.upTo(largestPile), (largestPile >>> 6) + 1);
    int total = 0;
    for (int i = from; i < to; i++) {
      total ^= planes.value((int) piles[i]);
    }
    return total;
  }

  private void fill(int[] moves, int words) {
    bandLength = (words + 1) * BAND;
    bands = 0;
    long nearby = 1;
    for (int i = 0; i < moves.length && moves[i] < Long.SIZE; i++) {
      nearby |= 1L << moves[i];
    }
    for (int word = 0, usable = 0; word < words; word++) {
      while (usable < moves.length && moves[usable] >>> 6 <= word) {
        usable++;
      }
      long open = -1;
      for (int band = 0; open != 0; band++) {
        if (band == bands) {
          addBand();
        }
        open = fillWord(band * bandLength + (word + 1) * BAND, open, moves, usable, nearby);
      }
    }
  }

  private void addBand() {
    int end = ++bands * bandLength;
    if (bits.length < end) {
      bits = Arrays.copyOf(bits, 2 * end);
    }
    Arrays.fill(bits, end - bandLength, end, 0);
  }

  /** Gives those of 64 open piles their value that have one of this band. Returns the others. */
  private long fillWord(int at, long open, int[] moves, int usable, long nearby) {
    long[] bits = this.bits;
    long first = 0;
    long second = 0;
    long third = 0;
    long fourth = 0;
    for (int i = 0; i < usable; i++) {
      // Java takes a shift modulo 64. The lower word shifts twice, so that 64 places clear it.
      int move = moves[i];
      int upper = at - (move >>> 6) * BAND;
      first |= bits[upper] << move | bits[upper - 4] >>> 1 >>> ~move;
      second |= bits[upper + 1] << move | bits[upper - 3] >>> 1 >>> ~move;
      third |= bits[upper + 2] << move | bits[upper - 2] >>> 1 >>> ~move;
      fourth |= bits[upper + 3] << move | bits[upper - 1] >>> 1 >>> ~move;
    }
    long rest = settle(at, open, first, nearby);
    rest = settle(at + 1, rest, second, nearby);
    rest = settle(at + 2, rest, third, nearby);
    return settle(at + 3, rest, fourth, nearby);
  }

  /**
   * Puts into a plane the open piles that cannot reach it, and returns the others.
   *
   * @param nearby the moves below 64, which lead from one pile of this word to another, and 0
   */
  private long settle(int at, long open, long reaching, long nearby) {
    long chosen = open & ~reaching;
    if (nearby != 1) {
      long free = chosen;
      for (chosen = 0; free != 0; free &= ~(nearby << Long.numberOfTrailingZeros(free))) {
        chosen |= Long.lowestOneBit(free);
      }
    }
    bits[at] = chosen;
    return open & ~chosen;
  }

  private int value(int pile) {
    int word = ((pile >>> 6) + 1) * BAND;
    int value = 0;
    while ((bits[value / BAND * bandLength + word + value % BAND] >>> pile & 1) == 0) {
      value++;
    }
    return value;
  }
}
