package dev.nimsum.job.verify.stored;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.verify.Claims;
import dev.nimsum.judge.grade.GivenAnswer;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.Take;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row's {@link AnswerColumns}: null where no column is named, else their text.
 *
 * @param isAfter whether the {@code move} is the position after it, with no marks that say so
 * @param fault why there is no answer in what the {@code winner} then holds, or null
 */
record StoredAnswer(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    boolean isAfter,
    @Nullable String take,
    @Nullable String pile,
    int pileBase,
    @Nullable String fault) {

  /** A list of piles, as pandas keeps them once one is missing. */
  private static final Pattern FLOATS = Pattern.compile("\\[\\d++\\.[\\d.E, ]*+]");

  /** What a row says that could not be cut into cells. */
  static StoredAnswer ofRawText(String row) {
    return new StoredAnswer(row, null, null, false, null, null, 1, null);
  }

  static StoredAnswer unreadable(String text, String why) {
    return new StoredAnswer(Judgement.shortened(text), null, null, false, null, null, 1, why);
  }

  /** As {@link AnswerCells} has stored it. */
  static StoredAnswer unpack(Records answers, int record) {
    return read(answers.notes().open(answers.note(record)), answers.value(record));
  }

  /** All answers of a note, for a record that has no value. */
  static List<StoredAnswer> unpackAll(Records answers, int record) {
    List<StoredAnswer> all = new ArrayList<>();
    for (Input in = answers.notes().open(answers.note(record)); in.position() < in.limit(); ) {
      all.add(read(in, 0));
    }
    return all;
  }

  private static StoredAnswer read(Input in, long value) {
    String winner = in.readString();
    String grundy = in.readString();
    return new StoredAnswer(
        winner,
        value > 0 ? Long.toString(value) : grundy,
        in.readString(),
        in.readBoolean(),
        in.readString(),
        in.readString(),
        in.readByte(),
        in.readString());
  }

  StoredAnswer withoutGrundy() {
    return new StoredAnswer(winner, null, move, isAfter, take, pile, pileBase, fault);
  }

  StoredAnswer withMove(String other) {
    return new StoredAnswer(winner, grundy, other, isAfter, take, pile, pileBase, fault);
  }

  void pack(Output out) {
    out.writeString(winner);
    out.writeString(grundy);
    out.writeString(move);
    out.writeBoolean(isAfter);
    out.writeString(take);
    out.writeString(pile);
    out.writeByte(pileBase);
    out.writeString(fault);
  }

  /** One of the {@link Claims}, which holds only where {@link #judge} would find no fault. */
  long claim(WinnerWords words) {
    Boolean first = winner == null ? null : words.firstWins(winner);
    if (fault != null || move != null || take != null || (winner != null && first == null)) {
      return Claims.NONE;
    }
    if (grundy == null) {
      return first == null ? Claims.NONE : Claims.ofWinner(first);
    }
    Long value = Grader.wholeNumber(grundy);
    return value == null || value < 0 || (first != null && first != (value > 0))
        ? Claims.NONE
        : value;
  }

  /** Throws a {@link Rejection} rather than let an answer pass that cannot be checked. */
  Judgement judge(Case position, Grader grader, Rulebook rulebook) {
    return fault == null
        ? grader.grade(position, about(position, rulebook))
        : Judgement.failed(Verdict.MALFORMED_OUTPUT, position, toString(), fault);
  }

  private GivenAnswer about(Case position, Rulebook rulebook) {
    WrittenMove written =
        take == null
            ? (move == null ? null : readMove(move, position.isBoards()))
            : takeAsMove(position, position.game(rulebook), take);
    if (written != null
        && (winner == null || written.kind() != WrittenMove.Kind.NONE)
        && !position.game(rulebook).hasMoves()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "in pointing the first taker has no move of their own yet, so none can be graded;"
              + " check only the winner, or use pointing:pointer");
    }
    if (!position.hasGrundy() && winner == null && written == null) {
      throw new Rejection(
          Reason.UNGRADABLE,
          Message.of(
              "%s has no Grundy value to check; add %s",
              position.variant(), Setting.WINNER_COLUMN));
    }
    return new GivenAnswer(winner, grundy, written);
  }

  private WrittenMove readMove(String text, boolean ofBoards) {
    return WrittenMove.read(
        !ofBoards && (isAfter || FLOATS.matcher(text).matches())
            ? WrittenMove.leadingTo(text, word -> Objects.toString(Grader.wholeNumber(word), word))
            : text,
        ofBoards);
  }

  /** A take that is no move is put in words. */
  private WrittenMove takeAsMove(Case position, Game game, String taken) {
    long[] piles = position.piles();
    if (pile == null && piles.length > 1 && !position.isBoards()) {
      throw Refusal.BAD_SETTING.because(
          "the input has %s, where a take alone is no move; add %s and %s",
          position, Setting.MOVE_PILE_COLUMN, Setting.PILE_BASE);
    }
    if (!game.rules().style().takesStones()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          Message.of(
              "nothing is taken on a %s; use %s",
              position.isBoards() ? "board" : "graph", Setting.MOVE_COLUMN));
    }
    if (WrittenMove.isNone(taken)) {
      return WrittenMove.NONE;
    }
    Long stones = Grader.wholeNumber(taken);
    Long number = pile == null ? Long.valueOf(pileBase) : Grader.wholeNumber(pile);
    if (stones != null
        && number != null
        && number >= pileBase
        && number - pileBase < piles.length) {
      int index = (int) (number - pileBase);
      if (stones > 0 && stones <= piles[index]) {
        return WrittenMove.of(new Take(index, stones).asMove(piles));
      }
    }
    return WrittenMove.badTake(taken, pile, stones != null && number != null);
  }

  @Override
  public String toString() {
    return Stream.of(winner, grundy, move, take, pile)
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" "));
  }
}
