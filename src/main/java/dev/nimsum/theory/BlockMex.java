package dev.nimsum.theory;

import java.util.Arrays;

/**
 * The value of one position of a subtraction game, for a set that may never come again. It keeps no
 * table, allocates nothing and looks for no period. With tables, a job with a set on every row
 * takes 1.65 times as long (docs/reference/performance.md, "Fast paths").
 *
 * <p>A pile's value g is held as the bit {@code 1 << g}, so the values that a pile can reach are an
 * OR over its moves. A move that is longer than a block of piles leads only to finished ones, and
 * is applied to the whole block in a loop that the JIT vectorizes.
 */
public final class BlockMex {
  private static final int LARGEST_PILE = 1 << 15;
  private static final int BLOCK = 256;

  private static final ThreadLocal<BlockMex> SCRATCH = ThreadLocal.withInitial(BlockMex::new);

  /** Pile 0 is at {@link #BLOCK}. The zeros before it are for moves that take too much. */
  private final int[] bits = new int[LARGEST_PILE + BLOCK];

  private final int[] reached = new int[BLOCK];
  private final int[][] copies = new int[4][BLOCK];

  private BlockMex() {}

  /** Whether this beats a table, which for small moves soon ends in a period. */
  public static boolean suits(MoveSet set, long largestPile) {
    return largestPile < Math.min(LARGEST_PILE, 16L * set.largest());
  }

  /**
   * The XOR of the values of some piles, if this {@link #suits} the largest of them. It is -1 if a
   * value is above 31, and so has no bit.
   */
  public static int evaluate(MoveSet set, int largestPile, long[] piles, int from, int to) {
    BlockMex scratch = SCRATCH.get();
    if (!scratch.fill(set.upTo(largestPile), largestPile + 1)) {
      return -1;
    }
    int total = 0;
    for (int i = from; i < to; i++) {
      total ^= Integer.numberOfTrailingZeros(scratch.bits[BLOCK + (int) piles[i]]);
    }
    return total;
  }

  private boolean fill(int[] moves, int piles) {
    int near = MoveSet.countUpTo(moves, BLOCK - 1);
    for (int first = 0; first < piles; first += BLOCK) {
      int usable = MoveSet.countUpTo(moves, first + BLOCK - 1);
      Arrays.fill(reached, 0);
      for (int move = near; move < usable; move += copies.length) {
        for (int i = 0; i < copies.length; i++) {
          int source = BLOCK + first - moves[Math.min(move + i, usable - 1)];
          System.arraycopy(bits, source, copies[i], 0, BLOCK);
        }
        merge(reached, copies[0], copies[1], copies[2], copies[3]);
      }
      if (!settle(BLOCK + first, Math.min(BLOCK, piles - first), moves, near)) {
        return false;
      }
    }
    return true;
  }

  /** Java 17 vectorizes a loop only if all its arrays have the same index, hence the copies. */
  private static void merge(int[] into, int[] a, int[] b, int[] c, int[] d) {
    for (int i = 0; i < into.length; i++) {
      into[i] |= a[i] | b[i] | c[i] | d[i];
    }
  }

  /** Gives each pile of a block the lowest bit that it cannot reach. False if one reaches all. */
  private boolean settle(int first, int count, int[] moves, int near) {
    for (int i = 0; i < count; i++) {
      int seen = reached[i];
      for (int move = 0; move < near; move++) {
        seen |= bits[first + i - moves[move]];
      }
      if (seen == -1) {
        return false;
      }
      bits[first + i] = ~seen & (seen + 1);
    }
    return true;
  }
}
