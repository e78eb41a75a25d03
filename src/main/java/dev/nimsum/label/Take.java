package dev.nimsum.label;

import dev.nimsum.play.Label;
import dev.nimsum.rules.Move;
import dev.nimsum.solve.MoveList;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A move as a judge writes it: so many stones off one pile, also on a staircase.
 *
 * @param index of the pile, from 0
 */
public record Take(int index, long stones) {
  /** The takes among the first {@code limit} winning moves, which stay in the label. */
  public static Stream<Take> winning(Label label, int limit) {
    MoveList moves = label.findMoves(limit).moves();
    long[] piles = label.piles();
    return IntStream.range(0, label.game().rules().style().takesStones() ? moves.size() : 0)
        .mapToObj(i -> of(moves.move(i), piles))
        .filter(Objects::nonNull);
  }

  private static @Nullable Take of(Move move, long[] piles) {
    long stones = move.size() == 1 ? move.takeFrom(piles[move.index()]) : -1;
    return stones < 0 ? null : new Take(move.index(), stones);
  }

  /** The pile has that many stones. */
  public Move asMove(long[] piles) {
    return Move.replacing(index, piles[index] - stones);
  }
}
