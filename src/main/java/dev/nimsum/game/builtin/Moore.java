package dev.nimsum.game.builtin;

import dev.nimsum.game.Params;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import java.util.Arrays;

/** Take any numbers from 1 to k piles at once. */
public final class Moore extends Ruleset {
  public static final Variant VARIANT =
      Variant.parameterized(
              "moore:K",
              "2",
              "take any numbers from 1 to K piles at once",
              Variant.ANY_PILE,
              Moore::game)
          .alsoCalled("moore's nim");

  private final long most;

  private Moore(long most) {
    super(PositionForm.PILES, MoveStyle.TAKES);
    this.most = most;
  }

  private static Game game(String params, UserRules user) {
    long most = Params.positive(params);
    GameSpec spec = new GameSpec("moore", Long.toString(most), new Moore(most), user.limits());
    return new Game(new MooreSolver(spec, most));
  }

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    long later =
        Arrays.stream(piles, index + 1, piles.length)
            .filter(pile -> pile > 0)
            .limit(most - 1)
            .count();
    out.eachSize(0, 0, later, more -> listShrinking(piles.clone(), index, more, out));
  }

  /** Shrinks one pile in every way, and with it exactly {@code more} of the later ones. */
  private static void listShrinking(long[] after, int index, long more, PositionOptions out) {
    long pile = after[index];
    out.eachSize(
        0,
        0,
        pile - 1,
        left -> {
          after[index] = left;
          if (more == 0) {
            out.leavePosition(after);
          } else {
            out.eachSize(
                0,
                index + 1,
                after.length - more,
                next -> listShrinking(after, (int) next, more - 1, out));
          }
        });
    after[index] = pile;
  }

  /** Counts down like an odometer. Of equal neighbours the first is always left the smaller. */
  @Override
  public void listPositions(long[] piles, OptionSink out) {
    long[] after = piles.clone();
    int changed = 0;
    for (int i = after.length - 1; i >= 0; i--) {
      changed -= after[i] < piles[i] ? 1 : 0;
      long least = i > 0 && piles[i - 1] == piles[i] ? after[i - 1] : 0;
      if (changed < most && after[i] > least) {
        after[i]--;
        changed++;
        out.accept(after.clone(), after.length);
        i = after.length;
      } else {
        after[i] = piles[i];
      }
    }
  }

  /** Entry j counts the ways to shrink exactly j of the piles so far. */
  @Override
  public long countMoves(long[] piles, int from, int to) {
    long[] ways = new long[(int) Math.min(most, Long.SIZE) + 1];
    ways[0] = 1;
    for (int i = from; i < to; i++) {
      for (int j = ways.length - 1; j > 0; j--) {
        ways[j] = Counts.add(ways[j], Counts.multiply(ways[j - 1], piles[i]));
      }
    }
    return Arrays.stream(ways, 1, ways.length).reduce(0, Counts::add);
  }

  /** Its options form no ranges, and are far too many to look through. */
  @Override
  public boolean allows(long[] piles, Move move) {
    return move.size() <= most
        && move.changes().stream().allMatch(change -> change.takeFrom(piles[change.index()]) > 0);
  }
}
