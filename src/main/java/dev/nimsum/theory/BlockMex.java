package dev.nimsum.theory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The value of one position of a subtraction game, for a set that may never come again. It keeps no
 * table, allocates nothing and looks for no period. With tables, a job with a set on every row
 * takes 2.7 times as long (docs/reference/performance.md, "Fast paths").
 *
 * <p>A round finds the piles that have one of the next eight values. Each pile has a byte with a
 * bit for each of those, so the values that it can reach are an OR over its moves, and one word
 * serves eight piles. A pile that reaches all eight stays open for the next round, which goes only
 * from the first open pile to the last that is asked about.
 */
public final class BlockMex {
  private static final int LARGEST_PILE = 1 << 15;

  /** More would take longer than a table. */
  private static final int MOST_ROUNDS = 8;

  /** With more, the values tend to need all rounds, and a table after them. */
  private static final int MOST_MOVES = 160;

  /** The words in the largest blocks and in the smallest. Each size is an eighth of the last. */
  private static final int LARGEST_BLOCK = 128;

  private static final int SMALLEST_BLOCK = 16;

  /** The zeros before pile 0 are for moves that take too much. */
  private static final int PILE_ZERO = LARGEST_BLOCK * Long.BYTES;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final ThreadLocal<BlockMex> SCRATCH = ThreadLocal.withInitial(BlockMex::new);

  private final byte[] bits = new byte[PILE_ZERO + LARGEST_PILE];

  /** A pile's byte is all ones until it has a value. */
  private final long[] open = new long[LARGEST_PILE / Long.BYTES];

  private final long[] reached = new long[LARGEST_PILE / Long.BYTES];

  private int[] moves = {};

  /** The first word with an open pile. */
  private int start;

  private BlockMex() {}

  /** Whether this beats a table, which for small moves soon ends in a period. */
  public static boolean suits(MoveSet set, long largestPile) {
    return largestPile < Math.min(LARGEST_PILE, 16L * set.largest())
        && MoveSet.countUpTo(set.upTo((int) largestPile), largestPile) <= MOST_MOVES;
  }

  /**
   * The XOR of the values of some piles, if this {@link #suits} the largest of them. It is -1 if
   * one of these values is above 63.
   */
  public static int evaluate(MoveSet set, int largestPile, long[] piles, int from, int to) {
    return SCRATCH.get().total(set.upTo(largestPile), largestPile, piles, from, to);
  }

  private int total(int[] ascending, int largestPile, long[] piles, int from, int to) {
    moves = ascending;
    start = 0;
    Arrays.fill(open, 0, largestPile / Long.BYTES + 1, -1);
    int total = 0;
    int last = largestPile;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      while (open[start] == 0) {
        start++;
      }
      int end = last / Long.BYTES + 1;
      Arrays.fill(bits, start * Long.BYTES, PILE_ZERO + end * Long.BYTES, (byte) 0);
      Arrays.fill(reached, start, end, 0);
      fill(start, end, LARGEST_BLOCK, moves.length);
      last = -1;
      for (int i = from; i < to; i++) {
        int pile = (int) piles[i];
        int word = pile / Long.BYTES;
        if (start <= word && word < end && bits[PILE_ZERO + pile] != 0) {
          total ^= round * Byte.SIZE + Integer.numberOfTrailingZeros(bits[PILE_ZERO + pile]);
        } else if ((open[word] >>> (pile % Long.BYTES * Byte.SIZE) & 1) != 0) {
          last = Math.max(last, pile);
        }
      }
      if (last < 0) {
        return total;
      }
    }
    return -1;
  }

  /**
   * Settles some words, to which all but the first {@code left} moves have been applied. A move
   * that is as long as a block leads only to finished piles, so it is applied to the whole block.
   */
  private void fill(int from, int to, int block, int left) {
    int shorter = MoveSet.countUpTo(moves, (long) block * Long.BYTES - 1);
    int usable = shorter;
    for (int first = from; first < to; first += block) {
      int end = Math.min(to, first + block);
      while (usable < left && moves[usable] < (end - start) * Long.BYTES) {
        usable++;
      }
      for (int move = shorter; move < usable; move += 4) {
        reach(first, end, move, usable - 1);
      }
      if (shorter == 0) {
        settleAll(first, end);
      } else if (block > SMALLEST_BLOCK) {
        fill(first, end, block / 8, shorter);
      } else {
        settleInTurn(first, end, shorter);
      }
    }
  }

  /** Applies four moves, or fewer at the end. Most of the time goes here, and eight are slower. */
  private void reach(int from, int to, int move, int lastMove) {
    int a = moves[move];
    int b = moves[Math.min(move + 1, lastMove)];
    int c = moves[Math.min(move + 2, lastMove)];
    int d = moves[Math.min(move + 3, lastMove)];
    for (int word = from; word < to; word++) {
      reached[word] |= after(word, a) | after(word, b) | after(word, c) | after(word, d);
    }
  }

  /** Applies the shortest moves, for which each word must wait for those before it. */
  private void settleInTurn(int from, int to, int left) {
    long withinWord = 0;
    for (int move = 0; move < left && moves[move] < Long.BYTES; move++) {
      withinWord |= 1L << (moves[move] * Byte.SIZE);
    }
    for (int word = from; word < to; word++) {
      long seen = reached[word];
      for (int move = 0; move < left; move++) {
        seen |= after(word, moves[move]);
      }
      // A product hands one pile's bit to all piles of the word that can move to it.
      for (long pile = 0xff; withinWord != 0 && pile != 0; pile <<= Byte.SIZE) {
        seen |= (lowestUnseen(seen) & open[word] & pile) * withinWord;
      }
      settle(word, seen);
    }
  }

  private void settleAll(int from, int to) {
    for (int word = from; word < to; word++) {
      settle(word, reached[word]);
    }
  }

  /** Gives each open pile of a word the lowest bit that it cannot reach, if there is one. */
  private void settle(int word, long seen) {
    long wanted = open[word];
    WORD.set(bits, PILE_ZERO + word * Long.BYTES, lowestUnseen(seen) & wanted);
    long seesAll = ((seen & ~HIGH_BITS) + LOW_BITS) & seen & HIGH_BITS;
    open[word] = wanted & (seesAll >>> 7) * 0xff;
  }

  /** The bits of what a move leaves of each pile of a word. */
  private long after(int word, int move) {
    return (long) WORD.get(bits, PILE_ZERO - move + word * Long.BYTES);
  }

  /** The lowest 0 of each byte, by adding 1 to it with no carry into the next. */
  private static long lowestUnseen(long seen) {
    return ((seen & ~HIGH_BITS) + LOW_BITS) & ~seen;
  }
}
