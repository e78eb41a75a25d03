package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import java.util.PriorityQueue;

/** As Nim, or split a pile into two non-empty piles. */
public final class Lasker extends PileRules {
  public static final Variant VARIANT =
      Variant.plain(
              "lasker",
              "as nim, or split a pile into two non-empty piles",
              Variant.HALF_RANGE,
              new Lasker(),
              Formula::new)
          .alsoCalled("lasker's nim");

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(0, pile - 1);
    out.splitAny(pile);
  }

  private static final class Formula extends PileSolver {
    Formula(GameSpec spec) {
      super(spec);
    }

    @Override
    protected long pileValue(long pile) {
      checkSize(pile, 1L << 62);
      return swap(pile);
    }

    /**
     * Exchanges 4k + 3 with 4k + 4, which turns a pile into its value and a value into its pile.
     */
    private static long swap(long number) {
      return number == 0 ? 0 : ((number - 1) ^ ((number - 1) >>> 1 & 1)) + 1;
    }

    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      if (target <= pile && swap(target) < pile) {
        out.addTake(index, pile, swap(target));
      }
      if (out.truncated() || target > pile + 2) {
        return;
      }
      // The values u and v of the parts have u xor v = target, and u + v is within 2 of the pile.
      // That fixes the bits they share, and u has any of the target's bits. Which sum is right
      // depends on the two lowest bits alone, so each choice of those starts a run of splits.
      PriorityQueue<Long> runs = new PriorityQueue<>();
      long free = target & ~3;
      for (long sum = Math.max(pile - 2, target); sum <= pile + 2; sum++) {
        long shared = (sum - target) / 2;
        if ((sum - target) % 2 != 0 || (shared & target) != 0) {
          continue;
        }
        for (long low = 0; low < 4; low++) {
          long first = (shared | low) == 0 ? Long.lowestOneBit(free) : shared | low;
          if ((low & ~target) == 0 && first > 0 && swap(first) + swap(first ^ target) == pile) {
            runs.add(swap(first));
          }
        }
      }
      if (out.onlyCounts()) {
        runs.forEach(part -> out.countMore(lengthOfRun(swap(part), free, pile / 2)));
        return;
      }
      while (!runs.isEmpty() && runs.peek() <= pile / 2) {
        long part = runs.remove();
        if (!out.addSplit(index, part, pile - part)) {
          return;
        }
        long nextSubset = ((swap(part) & free) - free) & free;
        if (nextSubset != 0) {
          runs.add(swap((swap(part) & ~free) | nextSubset));
        }
      }
    }

    /**
     * How many values from {@code first} on, differing in the free bits, are of parts up to {@code
     * most}.
     */
    private static long lengthOfRun(long first, long free, long most) {
      long value = first & ~free;
      if (swap(first) > most) {
        return 0;
      }
      long rank = 0;
      for (long rest = free; rest != 0; rest ^= Long.highestOneBit(rest)) {
        boolean fits = swap(value | Long.highestOneBit(rest)) <= most;
        value |= fits ? Long.highestOneBit(rest) : 0;
        rank = 2 * rank + (fits ? 1 : 0);
      }
      return (first & free) == 0 ? rank + 1 : rank;
    }

    @Override
    protected String explainValues() {
      return "The value g of a pile is its size, but with 4k+3 and 4k+4 exchanged.";
    }

    @Override
    protected void balance(long[] piles, int count, long total, Dice dice) {
      int index = dice.index(count);
      piles[index] = swap(pileValue(piles[index]) ^ total);
    }
  }
}
