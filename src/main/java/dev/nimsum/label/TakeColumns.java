package dev.nimsum.label;

import dev.nimsum.play.Label;
import dev.nimsum.rules.Boards;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * A winning move in numbers. A column is about the first winning move, and null unless that is a
 * plain removal. An answer is about the first that is a {@link Take}; where no move wins, its pile
 * and its take are 0, and the piles stay as they are.
 */
final class TakeColumns {
  static final ColumnSpec PILE =
      ColumnSpec.of(
              CellType.NUMBER,
              (label, cell) -> cell.number(startsWithRemoval(label), label.moves().pile(0)))
          .writtenFrom(Moves.ONE)
          .inAnswers(label -> ofWinningTake(label, take -> take.index() + 1L))
          .partOfMove();

  static final ColumnSpec STONES =
      ColumnSpec.of(
              CellType.NUMBER,
              (label, cell) -> cell.number(startsWithRemoval(label), label.moves().take(0)))
          .writtenFrom(Moves.ONE)
          .inAnswers(label -> ofWinningTake(label, Take::stones))
          .partOfMove();

  static final ColumnSpec AFTER = ColumnSpec.onlyInAnswers(TakeColumns::after).partOfMove();
  static final ColumnSpec LEAST = ColumnSpec.onlyInAnswers(TakeColumns::least);

  private static final int MOST_MOVES = 100_000;

  private TakeColumns() {}

  private static boolean startsWithRemoval(Label label) {
    return label.moves().size() > 0 && label.moves().pile(0) > 0;
  }

  private static String ofWinningTake(Label label, ToLongFunction<Take> number) {
    Optional<Take> take = winningTake(label);
    if (take.isEmpty() && label.moves().size() > 0) {
      throw new ColumnSpec.NoAnswer("is won by a move that is no take from one pile");
    }
    return Long.toString(take.isEmpty() ? 0 : number.applyAsLong(take.get()));
  }

  private static String after(Label label) {
    long[] piles = label.piles();
    long[] after =
        winningTake(label)
            .map(take -> take.asMove(piles))
            .or(
                () ->
                    label.moves().size() == 0
                        ? Optional.empty()
                        : Optional.of(label.moves().move(0)))
            .map(move -> label.game().rules().play(piles, move))
            .orElse(piles);
    return label.game().form().isBoards()
        ? Boards.text(after)
        : LongStream.of(after).mapToObj(Long::toString).collect(Collectors.joining(" "));
  }

  private static String least(Label label) {
    long least = label.leastTake();
    if (least < 0) {
      throw new ColumnSpec.NoAnswer("has no winning move that just takes from one pile");
    }
    return Long.toString(least);
  }

  /** Nearly always the first winning move is one. */
  private static Optional<Take> winningTake(Label label) {
    return Take.winning(label, 1).findFirst().or(() -> Take.winning(label, MOST_MOVES).findFirst());
  }
}
