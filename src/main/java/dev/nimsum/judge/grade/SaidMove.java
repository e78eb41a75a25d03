package dev.nimsum.judge.grade;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Take;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.AnyOrder;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Reply;
import dev.nimsum.rules.Move;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together the move that the fields of an answer tell. */
final class SaidMove {

  private static final int SPARE_MOVES = 1000;

  private final Label label;
  private final Game game;
  private final long[] piles;

  /** The pile, from 1, and the stones; each is null if it is not told. */
  private final @Nullable Long pile;

  private final @Nullable Long take;

  /** What it comes to if the fields fit no move. */
  private final WrittenMove impossible;

  private SaidMove(Label label, Reply.Formatted said) {
    this.label = label;
    game = label.game();
    piles = label.piles();
    pile = number(said.fields().get(LabelColumn.MOVE_PILE));
    take = number(said.fields().get(LabelColumn.MOVE_TAKE));
    impossible = WrittenMove.impossible(said.text());
  }

  private static @Nullable Long number(@Nullable String text) {
    return text == null
        ? null
        : Objects.requireNonNullElse(Grader.wholeNumber(text), Long.MIN_VALUE);
  }

  /** Null if no field tells a move. */
  static @Nullable WrittenMove of(Label label, Reply.Formatted answer) {
    SaidMove said = new SaidMove(label, answer);
    String after = answer.fields().get(LabelColumn.AFTER);
    if (after != null && said.game.form().isBoards()) {
      return said.leadingToBoards(after);
    }
    return after != null
        ? said.leadingTo(after.split("\\s+", -1))
        : said.isTold() ? said.removal() : null;
  }

  private boolean isTold() {
    return pile != null || take != null;
  }

  private boolean isNone() {
    return Stream.of(pile, take).allMatch(number -> number == null || number == 0 || number == -1);
  }

  private boolean fits(Take move) {
    return (pile == null || pile == move.index() + 1)
        && (take == null || take == move.stones())
        && move.stones() > 0
        && move.stones() <= piles[move.index()];
  }

  private WrittenMove leadingToBoards(String after) {
    WrittenMove written = WrittenMove.read(after, true);
    long[] left = written.move() == null ? null : written.move().after();
    return left != null && AnyOrder.isSame(game.rules(), piles, left) ? WrittenMove.NONE : written;
  }

  /** A pile or a take that is told as well must agree with the position. */
  private WrittenMove leadingTo(String[] after) {
    long[] left =
        Stream.of(after)
            .filter(word -> !word.isEmpty())
            .mapToLong(word -> Objects.requireNonNull(number(word)))
            .toArray();
    if (LongStream.of(left).anyMatch(stones -> stones < 0)) {
      return impossible;
    }
    if (AnyOrder.isSame(game.rules(), piles, left)) {
      return isNone() ? WrittenMove.NONE : impossible;
    }
    // Where the piles may stand in any order, only their sum tells what was taken.
    boolean anyOrder = game.form().ignoresOrder();
    long[] gone = AnyOrder.without(piles, left);
    long taken = LongStream.of(piles).sum() - LongStream.of(left).sum();
    boolean agrees =
        !isTold()
            || IntStream.range(0, piles.length)
                .mapToObj(
                    i -> new Take(i, anyOrder || i >= left.length ? taken : piles[i] - left[i]))
                .filter(this::fits)
                .filter(move -> !anyOrder || Arrays.binarySearch(gone, piles[move.index()]) >= 0)
                .limit(1)
                .anyMatch(
                    move ->
                        AnyOrder.isSame(
                            game.rules(), game.rules().play(piles, move.asMove(piles)), left));
    return agrees ? WrittenMove.of(Move.to(left)) : impossible;
  }

  /** If only the pile or only the take is told, it means the best move that fits. */
  private WrittenMove removal() {
    if (isNone()) {
      return WrittenMove.NONE;
    }
    if (pile != null && (pile < 1 || pile > piles.length)) {
      return impossible;
    }
    Optional<Move> move =
        pile == null
            ? bestTaking(Objects.requireNonNull(take))
            : take == null
                ? bestAt(pile.intValue() - 1)
                : Optional.of(new Take(pile.intValue() - 1, take))
                    .filter(this::fits)
                    .map(told -> told.asMove(piles));
    return move.map(WrittenMove::of).orElse(impossible);
  }

  private Optional<Move> listedWin() {
    return Take.winning(label, piles.length + SPARE_MOVES)
        .filter(this::fits)
        .findFirst()
        .map(win -> win.asMove(piles));
  }

  private Optional<Move> bestTaking(long stones) {
    return listedWin()
        .or(() -> label.moves().truncated() ? taking(stones, Grade.OPTIMAL) : Optional.empty())
        .or(() -> taking(stones, label.firstWins() ? Grade.BLUNDER : Grade.LOST));
  }

  private Optional<Move> taking(long stones, Grade grade) {
    return IntStream.range(0, piles.length)
        .mapToObj(index -> new Take(index, stones))
        .filter(this::fits)
        .map(move -> move.asMove(piles))
        .filter(move -> game.grade(piles, move) == grade)
        .findFirst();
  }

  private Optional<Move> bestAt(int index) {
    return listedWin()
        .or(
            () ->
                label.moves().truncated() && game.form().ignoresOrder()
                    ? winFromFront(index)
                    : Optional.empty())
        .or(() -> game.firstMoveAt(piles, index));
  }

  /** The moves of a pile come first once it stands first. */
  private Optional<Move> winFromFront(int index) {
    long[] swapped = piles.clone();
    swapped[0] = piles[index];
    swapped[index] = piles[0];
    return Take.winning(BatchOfOne.winnerOf(game, swapped), SPARE_MOVES)
        .filter(win -> win.index() == 0)
        .findFirst()
        .map(win -> new Take(index, win.stones()).asMove(piles));
  }
}
