package dev.nimsum.job.verify.stored;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.judge.grade.GivenAnswer;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.Take;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.Case;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row's {@link AnswerColumns}: null where no column is named, else their text.
 *
 * @param fault why there is no answer in what the {@code winner} then holds, or null
 */
record StoredAnswer(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    @Nullable String take,
    @Nullable String pile,
    int pileBase,
    @Nullable String fault) {

  /** What a row says that could not be cut into cells. */
  static StoredAnswer ofRawText(String row) {
    return new StoredAnswer(row, null, null, null, null, 1, null);
  }

  static StoredAnswer unreadable(String text, String why) {
    return new StoredAnswer(Judgement.shortened(text), null, null, null, null, 1, why);
  }

  static StoredAnswer unpack(Parcel in) {
    return new StoredAnswer(
        in.readText(),
        in.readText(),
        in.readText(),
        in.readText(),
        in.readText(),
        in.readByte(),
        in.readText());
  }

  void pack(ParcelWriter out) {
    out.writeText(winner);
    out.writeText(grundy);
    out.writeText(move);
    out.writeText(take);
    out.writeText(pile);
    out.writeByte(pileBase);
    out.writeText(fault);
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
            ? (move == null ? null : WrittenMove.read(move))
            : takeAsMove(position, position.game(rulebook), take);
    if (written != null
        && (winner == null || written.kind() != WrittenMove.Kind.NONE)
        && !position.game(rulebook).hasMoves()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          "in pointing the first taker has no move of their own yet, so none can be graded;"
              + " check only the winner, or use pointing:pointer");
    }
    if (position.grundy() == null && winner == null && written == null) {
      throw new Rejection(
          Reason.UNGRADABLE,
          Message.of(
              "%s has no Grundy value to check; add %s",
              position.variant(), Setting.WINNER_COLUMN));
    }
    return new GivenAnswer(winner, grundy, written);
  }

  /** A take that is no move is put in words. */
  private WrittenMove takeAsMove(Case position, Game game, String taken) {
    long[] piles = position.piles();
    if (pile == null && piles.length > 1) {
      throw Refusal.BAD_SETTING.because(
          "the input has %s, where a take alone is no move; add %s and %s",
          position, Setting.MOVE_PILE_COLUMN, Setting.PILE_BASE);
    }
    if (!game.rules().style().takesStones()) {
      throw new Rejection(
          Reason.UNGRADABLE,
          Message.of("nothing is taken on a graph; use %s", Setting.MOVE_COLUMN));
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
