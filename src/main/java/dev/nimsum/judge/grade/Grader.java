package dev.nimsum.judge.grade;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.notation.WrittenMove;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.WinnerWords;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges an answer: its winner, then its Grundy value, then its move. */
public final class Grader {
  private static final int LONGEST_NUMBER = 40;

  private static final String MOVE_FORM = "one is written PILE:LEFT, with piles numbered from 1";
  private static final String BOARD_FORM =
      "one is written as the board after it, with / between rows";

  private final Rulebook rulebook;
  private final WinnerWords words;
  private final String namesNoWinner;

  public Grader(Rulebook rulebook, WinnerWords words, Wording wording) {
    this.rulebook = rulebook;
    this.words = words;
    namesNoWinner =
        Message.of("names no winner")
            .hint("; %s FIRST,SECOND names other spellings", Setting.WORDS)
            .in(wording);
  }

  public Rulebook rulebook() {
    return rulebook;
  }

  /** A Grundy value or a move is noted as unchecked in a game that has none. */
  public Judgement grade(Case position, GivenAnswer answer) {
    try {
      return grade(position, answer, "no such move; " + MOVE_FORM);
    } catch (Rejection pastLimit) {
      return gradeWinnerAlone(position, answer.winner(), pastLimit);
    }
  }

  /** A position may have a winner, and yet a value or a move that is past a limit. */
  private Judgement gradeWinnerAlone(Case position, @Nullable String winner, Rejection pastLimit) {
    Judgement judgement = grade(position, new GivenAnswer(winner, null, null), "");
    return judgement.verdict() != null ? judgement : Judgement.undecided(pastLimit);
  }

  private Judgement grade(Case position, GivenAnswer answer, String ifImpossible) {
    String winner = answer.winner();
    String grundy = position.hasGrundy() ? answer.grundy() : null;
    Game game = answer.move() == null ? null : position.game(rulebook);
    WrittenMove move = game != null && game.hasMoves() ? answer.move() : null;
    Boolean saidFirst = winner == null ? null : words.firstWins(winner);
    Long saidValue = grundy == null ? null : wholeNumber(grundy);
    Grade grade = game == null || move == null ? null : grade(game, position.piles(), move);

    Fault fault = winner == null ? null : winnerFault(position, winner, saidFirst);
    if (fault == null && grundy != null) {
      fault = grundyFault(position, grundy, saidValue);
    }
    if (fault == null && move != null && grade != Grade.OPTIMAL && grade != Grade.LOST) {
      fault = moveFault(position, move, grade, ifImpossible);
    }
    if (winner == null && saidValue != null) {
      saidFirst = saidValue != 0;
    }
    Set<Part> unchecked = EnumSet.noneOf(Part.class);
    if (grundy == null && answer.grundy() != null && !WrittenMove.isNone(answer.grundy())) {
      unchecked.add(Part.GRUNDY);
    }
    if (move == null && answer.move() != null && answer.move().kind() != WrittenMove.Kind.NONE) {
      unchecked.add(Part.MOVE);
    }
    return fault == null
        ? new Judgement(null, "", "", "", saidFirst, grade, unchecked, null)
        : new Judgement(
            fault.verdict,
            fault.expected,
            fault.actual,
            fault.detail,
            saidFirst,
            grade,
            unchecked,
            null);
  }

  /** Judges what a solver has printed for a case. */
  public Judgement grade(Case position, Reply reply) {
    if (reply instanceof Reply.Parts parts) {
      if (parts.winner() != null
          && parts.grundy() == null
          && parts.move() == null
          && Objects.equals(words.firstWins(parts.winner()), position.firstWins())) {
        return Judgement.rightWinner(position.firstWins());
      }
      WrittenMove move =
          parts.move() == null ? null : WrittenMove.read(parts.move(), position.isBoards());
      return grade(position, new GivenAnswer(parts.winner(), parts.grundy(), move));
    }
    if (reply instanceof Reply.Failed failed) {
      return Judgement.failed(Verdict.CRASH, position, "", Judgement.ERROR + failed.why());
    }
    return reply instanceof Reply.Illegible illegible
        ? Judgement.failed(Verdict.MALFORMED_OUTPUT, position, reply.text(), illegible.expected())
        : gradeFormatted(position, (Reply.Formatted) reply);
  }

  /**
   * Judges an answer that has an {@link AnswerFormat}: its winner, then its numbers, then its move.
   */
  private Judgement gradeFormatted(Case position, Reply.Formatted said) {
    String winner = said.firstWins() == null ? null : words.word(said.firstWins());
    if (said.fields().isEmpty()) {
      return grade(position, new GivenAnswer(winner == null ? said.text() : winner, null, null));
    }
    try {
      return gradeFields(position, winner, said);
    } catch (Rejection pastLimit) {
      return gradeWinnerAlone(position, winner, pastLimit);
    }
  }

  private Judgement gradeFields(Case position, @Nullable String winner, Reply.Formatted said) {
    Label label = position.label(rulebook);
    Judgement judgement =
        grade(position, new GivenAnswer(winner, null, SaidMove.of(label, said)), "no such move");
    for (Map.Entry<LabelColumn, String> field : said.fields().entrySet()) {
      String expected =
          judgement.verdict() != null || field.getKey().isPartOfMove()
              ? field.getValue()
              : field.getKey().answer(label);
      if (!expected.equals(field.getValue())) {
        return new Judgement(
            Verdict.WRONG_ANSWER,
            expected,
            field.getValue(),
            field.getKey().placeholder() + " is wrong",
            said.firstWins(),
            judgement.move(),
            Set.of(),
            null);
      }
    }
    return judgement;
  }

  /** The number in text such as {@code 3} or {@code 3.0}, or null. */
  public static @Nullable Long wholeNumber(String text) {
    if (text.isEmpty() || text.length() > LONGEST_NUMBER) {
      return null;
    }
    try {
      return new BigDecimal(text.strip()).longValueExact();
    } catch (NumberFormatException | ArithmeticException notWhole) {
      return null;
    }
  }

  private @Nullable Fault winnerFault(Case position, String text, @Nullable Boolean saidFirst) {
    if (saidFirst == null) {
      return illegible(position.winner(), text, "winner", namesNoWinner);
    }
    return saidFirst == position.firstWins()
        ? null
        : new Fault(Verdict.WRONG_ANSWER, position.winner(), saidFirst ? "first" : "second", "");
  }

  private @Nullable Fault grundyFault(Case position, String text, @Nullable Long said) {
    long value = position.grundy(rulebook);
    if (said != null && said == value) {
      return null;
    }
    String expected = Long.toString(value);
    return said == null
        ? illegible(expected, text, "Grundy value", "is no whole number")
        : new Fault(Verdict.WRONG_ANSWER, expected, text, "the Grundy value is wrong");
  }

  private static Fault illegible(String expected, String text, String what, String complaint) {
    return text.isBlank()
        ? new Fault(Verdict.MISSING_ANSWER, expected, text, "the " + what + " is blank")
        : new Fault(
            Verdict.MALFORMED_OUTPUT, expected, text, Rejection.quote(text) + " " + complaint);
  }

  /** Null if the move cannot be read. */
  public static @Nullable Grade grade(Game game, long[] piles, WrittenMove written) {
    return switch (written.kind()) {
      case MOVE, NONE -> game.grade(piles, written.move());
      case IMPOSSIBLE -> Grade.ILLEGAL;
      case UNREADABLE -> null;
    };
  }

  private Fault moveFault(
      Case position, WrittenMove move, @Nullable Grade grade, String ifImpossible) {
    String expected =
        Objects.requireNonNullElse(position.label(rulebook).tryFirstMove(), "a winning move");
    String text = move.text();
    return switch (move.kind()) {
      case UNREADABLE ->
          illegible(
              expected,
              text,
              "move",
              "cannot be read as a move; "
                  + (position.isBoards() ? BOARD_FORM : MOVE_FORM + ", and a take as a number"));
      case IMPOSSIBLE -> new Fault(Verdict.ILLEGAL, expected, text, ifImpossible);
      case NONE -> new Fault(Verdict.ILLEGAL, expected, text, "no move is given, though one wins");
      case MOVE ->
          grade == Grade.BLUNDER
              ? new Fault(
                  Verdict.BLUNDER, expected, text, "the move is legal, but loses a won game")
              : new Fault(Verdict.ILLEGAL, expected, text, "the rules do not allow the move");
    };
  }

  private record Fault(Verdict verdict, String expected, String actual, String detail) {}
}
