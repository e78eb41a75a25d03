package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import java.util.Arrays;
import java.util.List;

/** Take any number from one pile. */
public final class Nim extends PileRules {
  public static final Variant VARIANT =
      Variant.plain(
              "nim", "take any number from one pile", Variant.ANY_PILE, new Nim(), Formula::new)
          .alsoCalled("尼姆", "尼姆游戏", "尼姆博弈", "nim游戏", "nim game");

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(0, pile - 1);
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    return stones(piles, from, to);
  }

  static long stones(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total = Counts.add(total, piles[i]);
    }
    return total;
  }

  /**
   * The loser can take one stone so that the winner must take just one too. So a lost position
   * lasts as many moves as it has stones, and the winner starts by taking the most that wins.
   */
  static long plies(long[] piles) {
    long value = Arrays.stream(piles).reduce(0, (a, b) -> a ^ b);
    long[] after = piles.clone();
    int best = 0;
    for (int i = 0; i < piles.length; i++) {
      best = piles[i] - (piles[i] ^ value) > piles[best] - (piles[best] ^ value) ? i : best;
    }
    if (value != 0) {
      after[best] ^= value;
    }
    return Counts.add(stones(after, 0, after.length), value == 0 ? 0 : 1);
  }

  private static final class Formula extends PileSolver {
    Formula(GameSpec spec) {
      super(spec);
    }

    @Override
    protected long pileValue(long pile) {
      return pile;
    }

    // This and the next method repeat their parents' so that the hottest loops make no virtual
    // call.
    @Override
    public long value(long[] piles, int from, int to) {
      long total = 0;
      for (int i = from; i < to; i++) {
        total ^= piles[i];
      }
      return total;
    }

    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      for (int i = from; i < to && !out.truncated(); i++) {
        addMovesTo(piles[i] ^ value, i - from, piles[i], out);
      }
    }

    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      if (target < pile) {
        out.addTake(index, pile, target);
      }
    }

    /** One for each pile that has the top bit of the XOR, with no branch to mispredict. */
    @Override
    public long countWinningMoves(long[] piles, int from, int to, long value, MoveList counter) {
      int topBit = 63 - Long.numberOfLeadingZeros(value);
      long count = 0;
      for (int i = from; i < to; i++) {
        count += piles[i] >>> topBit & 1;
      }
      return count;
    }

    @Override
    public long plies(long[] piles) {
      return Nim.plies(piles);
    }

    @Override
    protected String explainValues() {
      return "The value of a pile is its size.";
    }

    @Override
    public List<String> explain(long[] piles) {
      return List.of(
          explainValues(),
          "XOR: " + Explanations.xor(piles),
          Explanations.verdictOfXor(value(piles)));
    }

    @Override
    protected void balance(long[] piles, int count, long total, Dice dice) {
      piles[dice.index(count)] ^= total;
    }
  }
}
