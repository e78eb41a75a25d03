package dev.nimsum.game.builtin;

import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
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
import dev.nimsum.solve.SmallPiles;
import dev.nimsum.solve.SumKind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Move stones from a step to the one below. */
public final class Staircase extends Ruleset {
  public static final Variant VARIANT =
      Variant.flagged(
              "staircase",
              "ground",
              "move stones one step down; the first pile is step 1, or with :ground the ground",
              Variant.ANY_PILE,
              Staircase::game)
          .alsoCalled("台阶", "台阶nim", "台阶nim游戏", "staircase nim");

  /** The index of the lowest step: 1 if the ground is listed as a pile. */
  private final int lowest;

  private Staircase(int lowest) {
    super(PositionForm.STEPS, MoveStyle.STEPS);
    this.lowest = lowest;
  }

  private static Game game(@Nullable String ground, UserRules user) {
    int lowest = ground == null ? 0 : 1;
    GameSpec spec = new GameSpec("staircase", ground, new Staircase(lowest), user.limits());
    return new Game(new Formula(spec, lowest));
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    if (index >= lowest) {
      out.leaveAny(0, piles[index] - 1);
    }
  }

  /** A step may grow past 2^63-1. It is then right as an unsigned number, and so is the XOR. */
  @Override
  public long[] play(long[] piles, Move move) {
    long[] after = super.play(piles, move);
    if (move.index() > 0) {
      after[move.index() - 1] += move.takeFrom(piles[move.index()]);
    }
    return after;
  }

  /** It is Nim on the steps at an odd height. */
  private static final class Formula extends GameSolver {
    private final int lowest;

    Formula(GameSpec spec, int lowest) {
      super(spec, SumKind.STAIRCASE);
      this.lowest = lowest;
    }

    @Override
    public long value(long[] piles, int from, int to) {
      long total = 0;
      for (int i = from + lowest; i < to; i += 2) {
        total ^= piles[i];
      }
      return total;
    }

    @Override
    public SmallPiles smallPiles() {
      return new SmallPiles(pile -> pile, SmallPiles.EVERY_OTHER_PILE << (Byte.SIZE * lowest));
    }

    @Override
    public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
      for (int i = from + lowest; i < to && !out.truncated(); i += 2) {
        long gain = (piles[i] ^ value) - piles[i];
        if (gain < 0) {
          out.addShift(i - from, piles[i] + gain);
        } else if (i + 1 < to && gain <= piles[i + 1]) {
          out.addShift(i + 1 - from, piles[i + 1] - gain);
        }
      }
    }

    @Override
    public List<String> explain(long[] piles) {
      long[] counted =
          IntStream.range(0, piles.length)
              .filter(i -> i % 2 == lowest)
              .mapToLong(i -> piles[i])
              .toArray();
      return List.of(
          "Only piles "
              + (lowest == 0 ? "1, 3, 5" : "2, 4, 6")
              + "... count: stones that are moved onto one of them can be moved on at once.",
          "XOR: " + Explanations.xor(counted),
          Explanations.verdictOfXor(value(piles)));
    }

    @Override
    public void steer(long[] piles, int count, boolean losing, Dice dice) {
      if (losing && count > lowest) {
        piles[lowest + 2 * dice.index((count - lowest + 1) / 2)] ^= value(piles, 0, count);
      }
    }
  }
}
