package dev.nimsum.game.builtin;

import dev.nimsum.solve.Dice;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PooledSolver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * In {@link Moore}, the player to move loses if, for each bit, the piles that have it number a
 * multiple of k + 1.
 */
final class MooreSolver extends PooledSolver {
  private static final int BITS = 63;

  private final long most;

  MooreSolver(GameSpec spec, long most) {
    super(spec);
    this.most = most;
  }

  @Override
  public long value(long[] piles, int from, int to) {
    for (long used = usedBits(piles, from, to); used != 0; used &= used - 1) {
      if (excess(count(piles, from, to, Long.numberOfTrailingZeros(used))) != 0) {
        return 1;
      }
    }
    return 0;
  }

  private static long usedBits(long[] piles, int from, int to) {
    long used = 0;
    for (int i = from; i < to; i++) {
      used |= piles[i];
    }
    return used;
  }

  private static long count(long[] piles, int from, int to, int bit) {
    long count = 0;
    for (int i = from; i < to; i++) {
      count += piles[i] >>> bit & 1;
    }
    return count;
  }

  private long excess(long count) {
    return Bash.residue(count, most);
  }

  @Override
  public long[] summarize(long[] piles, int from, int to) {
    long[] counts = new long[BITS];
    for (int i = from; i < to; i++) {
      for (long rest = piles[i]; rest != 0; rest &= rest - 1) {
        counts[Long.numberOfTrailingZeros(rest)]++;
      }
    }
    return counts;
  }

  @Override
  public long outcome(long[] summary) {
    return Arrays.stream(summary).allMatch(count -> excess(count) == 0) ? 0 : 1;
  }

  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    new Builder(piles, from, to, out).settle(highestBit(piles, from, to), 0);
  }

  private static int highestBit(long[] piles, int from, int to) {
    return 63 - Long.numberOfLeadingZeros(usedBits(piles, from, to));
  }

  @Override
  public long countWinningMoves(long[] piles, int from, int to, long value, MoveList counter) {
    return new MooreCount(Arrays.copyOfRange(piles, from, to), most)
        .from(highestBit(piles, from, to), new BitSet());
  }

  /** The other piles fix each bit that one pile must be left with. */
  @Override
  public long leastTake(long[] piles, int from, int to, long value, MoveList counter) {
    long[] counts = summarize(piles, from, to);
    long least = -1;
    for (int i = from; i < to; i++) {
      long left = 0;
      for (int bit = 0; bit < BITS; bit++) {
        long over = excess(counts[bit] - (piles[i] >>> bit & 1));
        left |= over == 0 ? 0 : over == most ? 1L << bit : Long.MAX_VALUE;
      }
      if (left < piles[i] && (least < 0 || piles[i] - left < least)) {
        least = piles[i] - left;
      }
    }
    return least;
  }

  /**
   * Builds losing positions from the highest bit down. Clearing a bit makes a pile smaller, which
   * frees all its lower bits. Every choice at one bit can be completed, so no time goes to dead
   * ends.
   */
  private final class Builder {
    private final long[] before;
    private final int from;
    private final long[] after;
    private final MoveList out;

    /** The indexes of the piles that have been made smaller. */
    private final int[] order;

    Builder(long[] before, int from, int to, MoveList out) {
      this.before = before;
      this.from = from;
      this.out = out;
      after = Arrays.copyOfRange(before, from, to);
      order = new int[to - from];
    }

    /** Returns false once the list is full. */
    boolean settle(int bit, int freed) {
      if (bit < 0) {
        return out.addTakes(before, from, after);
      }
      long mask = 1L << bit;
      // A freed pile has no bits this low yet.
      int held = (int) count(after, 0, after.length, bit);
      for (int cleared = 0; cleared <= Math.min(held, most - freed); cleared++) {
        long over = excess(held - cleared);
        if (over != 0 && most - over >= freed) {
          continue;
        }
        int toClear = cleared;
        int toSet = over == 0 ? 0 : (int) (most - over + 1);
        int[] clearing = new int[toClear];
        int[] setting = new int[toSet];
        BooleanSupplier descend =
            () -> {
              free(clearing, mask, freed);
              flip(setting, mask);
              boolean room = settle(bit - 1, freed + toClear);
              flip(setting, mask);
              for (int i = 0; i < toClear; i++) {
                after[order[freed + i]] = before[from + order[freed + i]];
              }
              return room;
            };
        if (!forEachChoice(clearing, held, () -> forEachChoice(setting, freed, descend))) {
          return false;
        }
      }
      return true;
    }

    /** Makes smaller those piles with the bit that are chosen, by their rank among them. */
    private void free(int[] clearing, long mask, int freed) {
      for (int i = 0, rank = 0, done = 0; done < clearing.length; i++) {
        if ((after[i] & mask) != 0 && rank++ == clearing[done]) {
          order[freed + done++] = i;
          after[i] &= -2 * mask;
        }
      }
    }

    private void flip(int[] setting, long mask) {
      for (int each : setting) {
        after[order[each]] ^= mask;
      }
    }
  }

  /**
   * Fills the array with each ascending choice from 0 to count - 1, while the action says go on.
   */
  static boolean forEachChoice(int[] chosen, int count, BooleanSupplier action) {
    Arrays.setAll(chosen, i -> i);
    while (action.getAsBoolean()) {
      int last = chosen.length - 1;
      while (last >= 0 && chosen[last] == count - chosen.length + last) {
        last--;
      }
      if (last < 0) {
        return true;
      }
      chosen[last]++;
      for (int i = last + 1; i < chosen.length; i++) {
        chosen[i] = chosen[i - 1] + 1;
      }
    }
    return false;
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] counts = summarize(piles, 0, piles.length);
    int[] bits = IntStream.range(0, BITS).filter(bit -> excess(counts[bit]) != 0).toArray();
    return List.of(
        "The player to move loses if the piles that have each binary digit number a multiple of "
            + Long.toUnsignedString(most + 1)
            + ".",
        bits.length == 0
            ? "That holds for every digit."
            : "It fails for: "
                + Explanations.list(
                    bits.length,
                    ", ",
                    i ->
                        (1L << bits[i])
                            + " (in "
                            + Explanations.count(counts[bits[i]], "pile")
                            + ")"),
        Explanations.verdict(outcome(counts)));
  }

  @Override
  public void steer(long[] piles, int count, boolean losing, Dice dice) {
    for (int bit = BITS - 1; losing && bit >= 0; bit--) {
      long over = excess(count(piles, 0, count, bit));
      // Rounding up or down in proportion keeps the piles as large as those of a win.
      boolean up = over > 0 && most < count && dice.between(0, most) < over;
      if (!up || !flipAtRandom(piles, count, bit, 0, most + 1 - over, dice)) {
        flipAtRandom(piles, count, bit, 1, over, dice);
      }
    }
  }

  /** Flips the bit in so many piles in which it is {@code from}, if enough can stay in range. */
  private static boolean flipAtRandom(
      long[] piles, int count, int bit, long from, long flips, Dice dice) {
    long mask = 1L << bit;
    long eligible = 0;
    for (int i = 0; i < count && flips > 0; i++) {
      eligible += (piles[i] & mask) == from * mask && dice.allows(piles[i] ^ mask) ? 1 : 0;
    }
    long left = flips;
    for (int i = 0; left > 0 && left <= eligible; i++) {
      if ((piles[i] & mask) == from * mask
          && dice.allows(piles[i] ^ mask)
          && dice.between(1, eligible--) <= left) {
        piles[i] ^= mask;
        left--;
      }
    }
    return left == 0;
  }
}
