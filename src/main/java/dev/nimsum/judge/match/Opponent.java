package dev.nimsum.judge.match;

import dev.nimsum.play.Game;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Chooses nimsum's moves in one game. A game ends at the solver's first mistake, so they all lose,
 * and only have to lead the solver to positions of every kind.
 */
final class Opponent {
  /** After so many replies, most are the one that leaves least, so that long games end. */
  private static final int UNHURRIED_REPLIES = 64;

  private final Game game;
  private final SplittableRandom random;
  private int replies;

  Opponent(Game game, SplittableRandom random) {
    this.game = game;
    this.random = random;
  }

  /** Null if there is no move. */
  @Nullable Move reply(long[] piles) {
    boolean hurries = ++replies > UNHURRIED_REPLIES && random.nextInt(4) > 0;
    int start = random.nextInt(Math.max(1, game.form().parts().countIn(piles.length)));
    Move move = moveBetween(piles, start, Integer.MAX_VALUE, hurries);
    return move != null ? move : moveBetween(piles, 0, start, hurries);
  }

  /** The first move of all, or null. */
  @Nullable Move firstMove(long[] piles) {
    return moveBetween(piles, 0, Integer.MAX_VALUE, true);
  }

  private @Nullable Move moveBetween(long[] piles, int from, int to, boolean takesFirst) {
    Ruleset rules = game.rules();
    for (int at = rules.nextPlace(piles, from);
        at >= 0 && at < to;
        at = rules.nextPlace(piles, at + 1)) {
      Draw draw = new Draw(piles, at);
      if (!takesFirst) {
        rules.listOptions(piles, at, draw);
      }
      // A draw may miss, since not every size of a range need give a move.
      Move move = draw.chosen != null ? draw.chosen : game.firstMoveAt(piles, at).orElse(null);
      if (move != null) {
        return move;
      }
    }
    return null;
  }

  /** Tries one size of each range, and so is as quick on a huge pile as on a small one. */
  private final class Draw extends PositionOptions {
    private @Nullable Move chosen;
    private int met;

    Draw(long[] piles, int index) {
      super(piles, index);
    }

    @Override
    public void add(Move move) {
      chosen = random.nextInt(++met) == 0 ? move : chosen;
    }

    @Override
    public void leaveAnyOf(int count, IntToLongFunction size) {
      eachSize(0, 0, count - 1L, index -> leave(size.applyAsLong((int) index)));
    }

    /** Half of the sizes lie near an end, at any order of magnitude, since bugs gather there. */
    @Override
    public void eachSize(int part, long least, long most, LongConsumer action) {
      if (least <= most) {
        long span = most - least;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(span);
        long reach = random.nextBoolean() ? span : span >> random.nextInt(bits + 1);
        long step = Long.remainderUnsigned(random.nextLong(), reach + 1);
        action.accept(random.nextBoolean() ? least + step : most - step);
      }
    }
  }
}
