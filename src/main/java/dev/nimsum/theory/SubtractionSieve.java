package dev.nimsum.theory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of a subtraction game, sieved with one bit set for each value: of the piles that have
 * no smaller value, the least gets this one and strikes out all that can move to it, and so on.
 * Sixty-four piles are struck out at once.
 *
 * <p>In misère play the value is only the outcome: 0 if the player to move loses, else 1.
 */
public record SubtractionSieve(MoveSet set, boolean misere) implements Recurrence {

  /** Starts from pile 0 each time, which doubling makes cheap. The size bounds the work. */
  @Override
  public long extend(int[] values, int from) {
    int size = values.length;
    int[] all = set.upTo(size);
    Takes moves = new Takes(Arrays.copyOf(all, MoveSet.countUpTo(all, size)));
    int words = (size + 63) >>> 6;
    long[] open = new long[words];
    Arrays.fill(open, -1L);
    open[words - 1] = -1L >>> -size;
    long[] struck = new long[words + 1];
    if (misere) {
      Arrays.fill(values, 1);
      // Who cannot move has won, so these piles never get the value 0.
      for (int pile = 0; pile < Math.min(size, moves.smallest()); pile++) {
        open[pile >>> 6] &= ~(1L << pile);
      }
      sieve(moves, 0, 0, open, struck, values);
      return 0;
    }
    for (int value = 0, first = 0; first < words; value++) {
      sieve(moves, value, first, open, struck, values);
      while (first < words && open[first] == 0) {
        first++;
      }
      Arrays.fill(struck, first, words, 0);
    }
    return 0;
  }

  private static void sieve(
      Takes moves, int value, int first, long[] open, long[] struck, int[] values) {
    for (int word = first; word < open.length; word++) {
      long free = open[word] & ~struck[word];
      if (free == 0) {
        continue;
      }
      long chosen = 0;
      do {
        int bit = Long.numberOfTrailingZeros(free);
        chosen |= 1L << bit;
        values[word << 6 | bit] = value;
        free &= ~(moves.nearby << bit);
      } while (free != 0);
      open[word] &= ~chosen;
      moves.strike(chosen, word, struck);
    }
  }

  @Override
  public long estimateSteps(int size) {
    long moves = set.largest() > 0 ? set.upTo(size).length : Math.round(Math.sqrt(size));
    return size * moves;
  }

  @Override
  public long nextSize(int size, long wanted) {
    // A period cannot be proved in less than a few windows, and is likely after that.
    long worthTrying = set.largest() == 0 ? wanted : Math.max(16L * size, 16L * set.largest() + 64);
    return Math.max(2L * size, Math.min(wanted, worthTrying));
  }

  @Override
  public int largestPile(int maxTable) {
    return Math.max(maxTable, 4 * set.largest());
  }

  @Override
  public long bytes() {
    return set.largest() == 0 ? 0 : (long) Integer.BYTES * set.upTo(set.largest()).length;
  }

  @Override
  public boolean mayRepeat() {
    return set.largest() > 0;
  }

  /** A value depends on the max(S) before it alone, so a window that comes again always will. */
  @Override
  public @Nullable Period prove(int[] values) {
    int window = set.largest();
    if (window >= values.length) {
      return null;
    }
    return Period.prove(values, (preperiod, length) -> preperiod + length + window);
  }

  /** A set of moves as a list, and as the non-empty words of a bit set. */
  private static final class Takes {
    private final int[] list;
    private final int[] wordIndexes;
    private final long[] wordBits;
    private final int wordCount;

    /** The moves below 64, and 0. */
    private final long nearby;

    Takes(int[] list) {
      this.list = list;
      wordIndexes = new int[list.length + 1];
      wordBits = new long[list.length + 1];
      int last = 0;
      for (int move : list) {
        if (move >>> 6 != wordIndexes[last]) {
          wordIndexes[++last] = move >>> 6;
        }
        wordBits[last] |= 1L << move;
      }
      wordCount = last + 1;
      nearby = wordBits[0] | 1;
    }

    int smallest() {
      return list.length == 0 ? Integer.MAX_VALUE : list[0];
    }

    /** Adds every move to every chosen pile, by shifting whichever of the two is less work. */
    void strike(long chosen, int word, long[] struck) {
      int room = struck.length - 1 - word;
      if ((long) Long.bitCount(chosen) * wordCount >= list.length) {
        for (int i = 0; i < list.length && list[i] >>> 6 < room; i++) {
          orShifted(struck, word + (list[i] >>> 6), chosen, list[i]);
        }
        return;
      }
      for (long rest = chosen; rest != 0; rest &= rest - 1) {
        int bit = Long.numberOfTrailingZeros(rest);
        for (int i = 0; i < wordCount && wordIndexes[i] < room; i++) {
          orShifted(struck, word + wordIndexes[i], wordBits[i], bit);
        }
      }
    }

    /** Java takes a shift modulo 64, so {@code ~shift} is 63 less the shift. */
    private static void orShifted(long[] bits, int word, long pattern, int shift) {
      bits[word] |= pattern << shift;
      bits[word + 1] |= pattern >>> 1 >>> ~shift;
    }
  }
}
