package dev.nimsum.judge.match;

import dev.nimsum.play.Game;
import dev.nimsum.protocol.MoveFormat.Fields;
import dev.nimsum.rules.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Each pile of the case is a row of stones that keep their numbers, and a move takes neighbours. To
 * the rules, each stretch between two gaps is a pile.
 */
record StoneRows(Game game, List<Stretch> stretches) implements SharedPosition {
  /** Rows and stones count from 1. */
  record Stretch(long row, long first, long stones) {}

  static StoneRows of(Game game, long[] piles) {
    return new StoneRows(
        game,
        IntStream.range(0, piles.length).mapToObj(i -> new Stretch(i + 1L, 1, piles[i])).toList());
  }

  @Override
  public long[] piles() {
    return stretches.stream().mapToLong(Stretch::stones).toArray();
  }

  @Override
  public @Nullable SharedPosition after(Fields move) {
    for (int i = 0; i < stretches.size() && move.take() > 0; i++) {
      Stretch old = stretches.get(i);
      long left = move.at() - old.first;
      if (old.row == move.pile() && move.at() >= old.first && move.take() <= old.stones - left) {
        long right = old.stones - left - move.take();
        List<Stretch> next = new ArrayList<>(stretches);
        next.set(i, new Stretch(old.row, old.first, left));
        next.add(i + 1, new Stretch(old.row, move.at() + move.take(), right));
        next.removeIf(stretch -> stretch.stones == 0);
        boolean isLegal = game.find(piles(), Move.replacing(i, left, right)) != null;
        return isLegal ? new StoneRows(game, next) : null;
      }
    }
    return null;
  }

  /** The rules do not say which of the two parts is left of the gap, so chance does. */
  @Override
  public @Nullable Fields tell(Move move, SplittableRandom random) {
    if (move.size() != 1 || move.parts().length > 2) {
      return null;
    }
    Stretch old = stretches.get(move.index());
    long take = old.stones - move.part(0) - move.part(1);
    return take < 1
        ? null
        : new Fields(old.row, old.first + move.part(random.nextInt(2)), take, "");
  }
}
