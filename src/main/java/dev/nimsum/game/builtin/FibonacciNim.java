package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Variant;
import dev.nimsum.rules.Move;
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
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One pile, of which a move takes at most twice what the move before took; the opening move may
 * take all but one.
 */
public final class FibonacciNim extends Ruleset {
  public static final Variant VARIANT =
      Variant.plain(
              "fibonacci",
              "[n]: take 1 to n-1; [n, m]: take 1 to m; then at most twice the last take",
              Message.of("n and m up to 2^63-1"),
              new FibonacciNim(),
              Formula::new)
          .alsoCalled("fibonacci nim");

  private FibonacciNim() {
    super(PositionForm.TUPLE.withLength(1, 2), MoveStyle.TAKES);
  }

  @Override
  public void check(long[] piles, int from, int to) {
    if (to - from != 1 && to - from != 2) {
      throw new Rejection(
          Reason.WRONG_PILE_COUNT,
          "fibonacci takes [pile] or [pile, largest take], but got " + (to - from) + " numbers");
    }
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    if (index == 0) {
      out.leaveAny(piles[0] - largestTake(piles, 0, piles.length), piles[0] - 1);
    }
  }

  @Override
  public long[] play(long[] piles, Move move) {
    long take = move.takeFrom(piles[0]);
    return new long[] {piles[0] - take, take > Long.MAX_VALUE / 2 ? Long.MAX_VALUE : 2 * take};
  }

  private static long largestTake(long[] piles, int from, int to) {
    return to - from == 1 ? piles[from] - 1 : Math.min(piles[from], piles[from + 1]);
  }

  /**
   * The player to move wins if they may take the smallest term of the pile's Zeckendorf sum, its
   * one way of being a sum of Fibonacci numbers with no two adjacent.
   */
  private static final class Formula extends GameSolver {
    /** 1, 2, 3, 5 and on, as far as a long goes. */
    private static final long[] FIBONACCI =
        Stream.iterate(
                new long[] {1, 2},
                pair -> pair[0] > 0,
                pair -> new long[] {pair[1], pair[0] + pair[1]})
            .mapToLong(pair -> pair[0])
            .toArray();

    Formula(GameSpec spec) {
      super(spec, SumKind.ALONE);
    }

    /** The smallest term of the Zeckendorf sum; 0 for an empty pile. */
    private static long smallestTerm(long pile) {
      long rest = pile;
      for (int i = FIBONACCI.length - 1; i >= 0 && rest != FIBONACCI[i]; i--) {
        rest -= rest > FIBONACCI[i] ? FIBONACCI[i] : 0;
      }
      return rest;
    }

    @Override
    public long value(long[] piles, int from, int to) {
      return piles[from] > 0 && smallestTerm(piles[from]) <= largestTake(piles, from, to) ? 1 : 0;
    }

    /** A winning take is a tail of the sum that is less than half of the term before it. */
    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      long pile = piles[from];
      long take = pile;
      long termBefore = 0;
      for (int i = FIBONACCI.length - 1; take > 0; i--) {
        if (FIBONACCI[i] <= take) {
          if (take <= largestTake(piles, from, to) && (take == pile || take < termBefore - take)) {
            out.addTake(0, pile, pile - take);
          }
          termBefore = FIBONACCI[i];
          take -= termBefore;
        }
      }
    }

    @Override
    public List<String> explain(long[] piles) {
      long value = value(piles);
      if (piles[0] == 0) {
        return List.of("There are no stones.", Explanations.verdict(value));
      }
      long[] terms =
          LongStream.iterate(piles[0], rest -> rest > 0, rest -> rest - smallestTerm(rest))
              .map(Formula::smallestTerm)
              .toArray();
      return List.of(
          "As Fibonacci numbers with no two adjacent, %s = %s."
              .formatted(
                  piles[0], Explanations.list(terms.length, " + ", i -> Long.toString(terms[i]))),
          "Whoever may take the smallest, %s, wins; this move may take up to %s."
              .formatted(terms[0], largestTake(piles, 0, piles.length)),
          Explanations.verdict(value));
    }

    @Override
    public void steer(long[] piles, int count, boolean losing, Dice dice) {
      if (losing && count == 1) {
        piles[0] = FIBONACCI[dice.index(FIBONACCI.length)];
      }
      while (losing && value(piles, 0, count) != 0) {
        long term = smallestTerm(piles[0]);
        if (term == piles[0]) {
          piles[1] = dice.between(0, term - 1);
        } else {
          piles[0] -= term;
        }
      }
    }
  }
}
