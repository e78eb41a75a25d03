package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Variant;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.SumKind;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Two piles; take from one, or the same number from both. */
public final class Wythoff extends Ruleset {
  public static final Variant VARIANT =
      Variant.plain(
              "wythoff",
              "take from one of two piles, or the same number from both",
              Message.of("exactly two %s", Variant.ANY_PILE),
              new Wythoff(),
              Formula::new)
          .alsoCalled("wythoff's game");

  private Wythoff() {
    super(PositionForm.PILES.withLength(2, 2), MoveStyle.TAKES);
  }

  @Override
  public void check(long[] piles, int from, int to) {
    if (to - from != 2) {
      throw new Rejection(
          Reason.WRONG_PILE_COUNT, "wythoff takes exactly 2 piles, but got " + (to - from));
    }
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    out.leaveAny(0, piles[index] - 1);
    if (index == 0) {
      long lead = piles[0] - piles[1];
      out.eachSize(
          0, Math.max(lead, 0), piles[0] - 1, left -> out.leavePosition(left, left - lead));
    }
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    return Counts.add(Nim.stones(piles, from, to), Math.min(piles[from], piles[from + 1]));
  }

  /**
   * The losing positions are the pairs (floor(k phi), floor(k phi) + k), phi being the golden
   * ratio.
   */
  private static final class Formula extends GameSolver {
    /**
     * The fraction of phi to 128 bits. For n below 2^63 the error in n phi is under 2^-65, while n
     * phi is more than 1 / (n sqrt(5) + 1) from a whole number, so its floor is exact.
     */
    private static final BigInteger FRACTION =
        BigInteger.valueOf(5)
            .shiftLeft(256)
            .sqrt()
            .subtract(BigInteger.ONE.shiftLeft(128))
            .shiftRight(1);

    private static final long FRACTION_HIGH = FRACTION.shiftRight(64).longValue();
    private static final long FRACTION_LOW = FRACTION.longValue();

    Formula(GameSpec spec) {
      super(spec, SumKind.ALONE);
    }

    /** floor(n (phi - 1)), which is floor(n / phi). */
    private static long overPhi(long n) {
      long middle = n * FRACTION_HIGH;
      boolean carry = Long.compareUnsigned(middle + highWord(n, FRACTION_LOW), middle) < 0;
      return highWord(n, FRACTION_HIGH) + (carry ? 1 : 0);
    }

    private static long highWord(long n, long unsigned) {
      return Math.multiplyHigh(n, unsigned) + (unsigned < 0 ? n : 0);
    }

    /** floor(k phi), the smaller pile of losing pair k; negative if it is past 2^63-1. */
    private static long smallerOfPair(long k) {
      return k + overPhi(k);
    }

    /** The one pile that loses together with this one; negative if it is past 2^63-1. */
    private static long partner(long pile) {
      long below = overPhi(pile);
      // Every pile is the smaller of pair below + 1, or else the larger of a pair.
      return pile > 0 && smallerOfPair(below + 1) == pile ? pile + below + 1 : below;
    }

    @Override
    public long value(long[] piles, int from, int to) {
      return partner(piles[from]) == piles[from + 1] ? 0 : 1;
    }

    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      long first = piles[from];
      long second = piles[from + 1];
      addTakeTo(partner(second), 0, first, out);
      long smaller = smallerOfPair(Math.abs(first - second));
      long take = Math.min(first, second) - smaller;
      if (smaller >= 0 && take > 0) {
        out.addTakes(piles, from, new long[] {first - take, second - take});
      }
      addTakeTo(partner(first), 1, second, out);
    }

    /** From losing pair k, the loser can leave the winner no better than pair k - 1. */
    @Override
    public long plies(long[] piles) {
      if (value(piles) == 0) {
        return 2 * Math.abs(piles[0] - piles[1]);
      }
      MoveList moves = new MoveList();
      moves.reset(Integer.MAX_VALUE);
      addWinningMoves(piles, 0, piles.length, 1, moves);
      return 1
          + IntStream.range(0, moves.size())
              .mapToLong(i -> plies(moves.move(i).applyTo(piles)))
              .min()
              .orElseThrow();
    }

    private static void addTakeTo(long left, int index, long pile, MoveList out) {
      if (left >= 0 && left < pile) {
        out.addTake(index, pile, left);
      }
    }

    @Override
    public List<String> explain(long[] piles) {
      long value = value(piles);
      long difference = Math.abs(piles[0] - piles[1]);
      return List.of(
          "Piles that differ by k lose if the smaller is floor(k * phi), phi being the golden ratio.",
          "Here k = %s and floor(k * phi) = %s; the smaller pile is %s."
              .formatted(
                  difference,
                  Long.toUnsignedString(smallerOfPair(difference)),
                  Math.min(piles[0], piles[1])),
          Explanations.verdict(value));
    }

    @Override
    public void steer(long[] piles, int count, boolean losing, Dice dice) {
      if (losing) {
        int index = dice.index(2);
        piles[index] = partner(piles[1 - index]);
      }
    }
  }
}
