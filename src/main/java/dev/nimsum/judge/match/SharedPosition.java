package dev.nimsum.judge.match;

import dev.nimsum.play.Game;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.MoveFormat.Fields;
import dev.nimsum.rules.Move;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A position, numbered as both players number it. There is one kind for each way to tell a move.
 */
interface SharedPosition {
  static SharedPosition of(MoveFormat format, Game game, long[] piles) {
    if (format.has(MoveFormat.AFTER)) {
      return new ListedPosition(game, piles);
    }
    return format.has(MoveFormat.AT) ? StoneRows.of(game, piles) : new NumberedPiles(game, piles);
  }

  /** Not to be changed. */
  long[] piles();

  /** Where a player's move leads; null if the rules do not allow it. */
  @Nullable SharedPosition after(Fields move);

  /** A legal move of the {@link #piles}, or null if it cannot be told in this way. */
  @Nullable Fields tell(Move move, SplittableRandom random);
}
