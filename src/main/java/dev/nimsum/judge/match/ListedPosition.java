package dev.nimsum.judge.match;

import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.MoveFormat.Fields;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Move;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A move is the whole position after it, in any order that the game ignores. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record ListedPosition(Game game, long[] piles) implements SharedPosition {
  @Override
  public @Nullable SharedPosition after(Fields move) {
    boolean isBoards = game.form().isBoards();
    String text = isBoards ? move.after() : "[" + move.after() + "]";
    Move written = WrittenMove.read(text, isBoards).move();
    Move made = written == null ? null : game.find(piles, written);
    return made == null ? null : new ListedPosition(game, game.rules().play(piles, made));
  }

  @Override
  public Fields tell(Move move, SplittableRandom random) {
    long[] after = game.rules().play(piles, move);
    String text =
        game.form().isBoards()
            ? Boards.text(after)
            : LongStream.of(after).mapToObj(Long::toString).collect(Collectors.joining(" "));
    return new Fields(1, 1, 1, text);
  }
}
