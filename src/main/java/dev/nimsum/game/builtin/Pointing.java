package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PooledSolver;
import dev.nimsum.solve.search.NumberGraph;
import dev.nimsum.solve.search.Search;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * One player points at a pile; the other takes from it, and then points. Who takes the last stone
 * wins.
 */
public final class Pointing extends Ruleset {
  public static final Variant VARIANT = variant("pointing");

  /** Who takes the last stone loses. The general search cannot tell, since a turn is two moves. */
  public static final Variant MISERE = variant("misere-pointing");

  private Pointing(boolean firstPoints) {
    super(PositionForm.PILES, firstPoints ? MoveStyle.POINTS : MoveStyle.UNNAMED);
  }

  private static Variant variant(String name) {
    return Variant.flagged(
        name,
        "pointer",
        "take from the pile pointed at, then point; first takes first, or with :pointer points",
        Variant.ANY_PILE,
        (pointer, user) ->
            new Game(
                new Formula(Variant.spec(name, pointer, new Pointing(pointer != null), user))));
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    if (style() != MoveStyle.UNNAMED && piles[index] > 0) {
      out.point();
    }
  }

  /** A turn takes from the pile that was pointed at, which stands first, and points at the next. */
  private static void listTurns(long[] position, OptionSink out) {
    for (long left = 0; left < Math.max(1, position[0]); left++) {
      long[] rest =
          LongStream.concat(LongStream.of(left), Arrays.stream(position, 1, position.length))
              .filter(pile -> pile > 0)
              .sorted()
              .toArray();
      if (rest.length == 0 && position[0] > 0) {
        out.accept(new long[1], 1);
      }
      for (int i = 0; i < rest.length; i++) {
        long[] after = rest.clone();
        System.arraycopy(rest, 0, after, 1, i);
        after[0] = rest[i];
        out.accept(after, after.length);
      }
    }
  }

  /**
   * A taker who is given a large pile can leave 0 or 1 as it suits, and always wins, so the
   * pointer's only hope is to point at single stones and be the taker when they run out.
   */
  private static final class Formula extends PooledSolver {
    private static final int ONES = 0;
    private static final int LARGE = 1;

    private final boolean firstPoints;
    private final boolean misere;

    Formula(GameSpec spec) {
      super(spec);
      firstPoints = spec.params() != null;
      misere = spec.isMisere();
    }

    /** The first pointing takes nothing, and counts only if it is the first player's. */
    @Override
    public long plies(long[] piles) {
      long[] start =
          LongStream.concat(
                  LongStream.of(0), Arrays.stream(piles).filter(pile -> pile > 0).sorted())
              .toArray();
      int turns =
          search(
                  Search.Question.PLIES,
                  () -> () -> new NumberGraph(Pointing::listTurns, Parts.WHOLE))
              .value(start, 0, start.length);
      return firstPoints ? turns : Math.max(0, turns - 1);
    }

    @Override
    public long[] summarize(long[] piles, int from, int to) {
      long ones = 0;
      long large = 0;
      for (int i = from; i < to; i++) {
        ones += piles[i] == 1 ? 1 : 0;
        large += piles[i] > 1 ? 1 : 0;
      }
      return new long[] {ones, large};
    }

    @Override
    public long outcome(long[] summary) {
      boolean takerWins = (summary[ONES] % 2 == 1) == (summary[LARGE] == 0 && !misere);
      return takerWins != firstPoints ? 1 : 0;
    }

    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      for (int i = from; firstPoints && i < to && !out.truncated(); i++) {
        if (piles[i] == 1) {
          out.add(Move.pointingAt(i - from), -1);
        }
      }
    }

    @Override
    public boolean wins(long[] piles, Move move) {
      return piles[move.index()] == 1 && value(piles) != 0;
    }

    @Override
    public List<String> explain(long[] piles) {
      long[] summary = summarize(piles, 0, piles.length);
      boolean takerWins = (outcome(summary) != 0) != firstPoints;
      return List.of(
          misere
              ? "In misere play the first taker wins if an even number of piles have one stone."
              : summary[LARGE] == 0
                  ? "No pile has more than one stone, so the first taker wins if there are an odd number."
                  : "A pile has several stones, so the first taker wins if an even number have just one.",
          "Piles of one stone: " + summary[ONES] + ".",
          "So the first to " + (takerWins ? "take" : "point") + " wins.");
    }

    /** Both outcomes get single stones, or else having one would tell the winner. */
    @Override
    public void steer(long[] piles, int count, boolean losing, Dice dice) {
      for (int i = 0; i < count && dice.allows(1); i++) {
        piles[i] = dice.index(2) == 0 ? 1 : piles[i];
      }
    }
  }
}
