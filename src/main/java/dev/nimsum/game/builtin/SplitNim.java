package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;

/**
 * Replace a pile by two, each smaller than it. Either may be empty, and their sum may be larger.
 */
public final class SplitNim extends PileRules {
  public static final Variant VARIANT =
      Variant.plain(
              "split",
              "replace a pile by two, each smaller than it",
              Variant.HALF_RANGE,
              new SplitNim(),
              Formula::new)
          .alsoCalled("拆分", "拆分nim", "拆分nim游戏", "split nim");

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(0, pile - 1);
    out.eachSize(0, 1, pile - 1, a -> out.eachSize(1, a, pile - 1, b -> out.leave(a, b)));
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total = Counts.add(total, Counts.multiply((piles[i] + 1) / 2, piles[i] | 1));
    }
    return total;
  }

  private static final class Formula extends PileSolver {
    Formula(GameSpec spec) {
      super(spec);
    }

    /** The n-th number with an odd count of ones is n - 1 followed by the bit that makes it odd. */
    @Override
    protected long pileValue(long pile) {
      checkSize(pile, 1L << 62);
      return pile == 0 ? 0 : (pile - 1) << 1 | (~Long.bitCount(pile - 1) & 1);
    }

    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      if (pile == 0) {
        return;
      }
      if (out.onlyCounts() && Long.bitCount(target) % 2 == 0) {
        out.countMore(target == 0 ? pile - 1 : withBit(Long.highestOneBit(target >>> 1), pile - 1));
        if (target == 0) {
          out.addTake(index, pile, 0);
        }
      } else if (target == 0) {
        boolean room = out.addTake(index, pile, 0);
        for (long part = 1; room && part < pile; part++) {
          room = out.addSplit(index, part, part);
        }
      } else if (Long.bitCount(target) % 2 == 1) {
        // Two values XOR to an even count of ones, so this takes a single part.
        long part = (target >>> 1) + 1;
        if (part < pile) {
          out.addTake(index, pile, part);
        }
      } else {
        addPairs(target >>> 1, 0, 62, index, pile, out);
      }
    }

    /**
     * How many numbers below the bound have this bit. Each is the y of one pair of {@link
     * #addPairs}.
     */
    private static long withBit(long bit, long bound) {
      return bound / (2 * bit) * bit + Math.max(0, bound % (2 * bit) - bit);
    }

    /**
     * Adds the parts x + 1 and y + 1, for x &lt; y = x xor difference, where x is the prefix with
     * any low {@code bits}. A branch ends as soon as its least y is too large.
     */
    private static void addPairs(
        long difference, long prefix, int bits, int index, long pile, MoveList out) {
      long leastPartner = (prefix ^ difference) >>> bits << bits;
      if (out.truncated() || leastPartner + 1 >= pile) {
        return;
      }
      if (bits == 0) {
        out.addSplit(index, prefix + 1, leastPartner + 1);
        return;
      }
      long bit = 1L << (bits - 1);
      addPairs(difference, prefix, bits - 1, index, pile, out);
      if (bit != Long.highestOneBit(difference)) {
        addPairs(difference, prefix | bit, bits - 1, index, pile, out);
      }
    }

    @Override
    protected String explainValues() {
      return "The value g of a pile of n is the n-th number with an odd count of 1 bits.";
    }

    @Override
    protected void balance(long[] piles, int count, long total, Dice dice) {
      int index = dice.index(count);
      // Half of all values belong to no pile, and then this gives one that does not balance.
      long target = pileValue(piles[index]) ^ total;
      piles[index] = target == 0 ? 0 : (target >>> 1) + 1;
    }
  }
}
