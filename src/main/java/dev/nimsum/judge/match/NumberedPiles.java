package dev.nimsum.judge.match;

import dev.nimsum.play.Game;
import dev.nimsum.protocol.MoveFormat.Fields;
import dev.nimsum.rules.Move;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A move takes stones from one pile. Each pile keeps its number, even once it is empty. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record NumberedPiles(Game game, long[] piles) implements SharedPosition {
  @Override
  public @Nullable SharedPosition after(Fields move) {
    int index = move.pile() < 1 || move.pile() > piles.length ? -1 : (int) move.pile() - 1;
    if (index < 0 || move.take() < 1 || move.take() > piles[index]) {
      return null;
    }
    // The rules may list the piles after it in another order, which would renumber them.
    Move take = Move.replacing(index, piles[index] - move.take());
    return game.find(piles, take) == null
        ? null
        : new NumberedPiles(game, game.rules().play(piles, take));
  }

  @Override
  public @Nullable Fields tell(Move move, SplittableRandom random) {
    long[] after = move.after();
    Move change = after != null && after.length == piles.length ? Move.between(piles, after) : move;
    long take = change.size() == 1 ? change.takeFrom(piles[change.index()]) : -1;
    return take < 0 ? null : new Fields(change.index() + 1L, 1, take, "");
  }
}
