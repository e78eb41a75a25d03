package dev.nimsum.judge.grade;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.AnswerField;
import dev.nimsum.protocol.AnswerScanner;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.rules.Move;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges an answer: its winner, then its Grundy value, then its move. */
public final class Grader {
  private static final int LONGEST_NUMBER = 40;
  private static final Set<String> NONE = Set.of("", "-1", "-1.0", "none", "null");
  private static final String MOVE_FORM = "one is written PILE:LEFT, with piles numbered from 1";

  private final Rulebook rulebook;
  private final WinnerWords words;

  public Grader(Rulebook rulebook, WinnerWords words) {
    this.rulebook = rulebook;
    this.words = words;
  }

  /** A Grundy value or a move is noted as unchecked in a game that has none. */
  public Judgement grade(Case position, GivenAnswer answer) {
    String winner = answer.winner();
    String grundy = position.grundy() != null ? answer.grundy() : null;
    String move =
        answer.move() != null && position.game(rulebook).hasMoves() ? answer.move() : null;
    Boolean saidFirst = winner == null ? null : words.firstWins(winner);
    Long saidValue = grundy == null ? null : wholeNumber(grundy);
    Grade grade =
        move == null ? null : answer.isImpossibleTake() ? Grade.ILLEGAL : grade(position, move);

    Fault fault = winner == null ? null : winnerFault(position, winner, saidFirst);
    if (fault == null && grundy != null) {
      fault = grundyFault(position, grundy, saidValue);
    }
    if (fault == null && move != null && grade != Grade.OPTIMAL && grade != Grade.LOST) {
      fault = moveFault(position, move, grade);
    }
    if (winner == null && saidValue != null) {
      saidFirst = saidValue != 0;
    }
    Set<Part> unchecked = EnumSet.noneOf(Part.class);
    if (grundy == null && isGiven(answer.grundy())) {
      unchecked.add(Part.GRUNDY);
    }
    if (move == null && isGiven(answer.move())) {
      unchecked.add(Part.MOVE);
    }
    return fault == null
        ? new Judgement(null, "", "", "", saidFirst, grade, unchecked)
        : new Judgement(
            fault.verdict, fault.expected, fault.actual, fault.detail, saidFirst, grade, unchecked);
  }

  /** Judges what a solver has printed for a case. */
  public Judgement grade(Case position, Reply reply) {
    if (reply instanceof Reply.Parts parts) {
      return grade(position, new GivenAnswer(parts.winner(), parts.grundy(), parts.move()));
    }
    if (reply instanceof Reply.Failed failed) {
      return Judgement.failed(Verdict.CRASH, position, "", Judgement.ERROR + failed.why());
    }
    return reply instanceof Reply.Illegible illegible
        ? Judgement.failed(Verdict.MALFORMED_OUTPUT, position, reply.text(), illegible.expected())
        : gradeFormatted(position, (AnswerScanner.Said) reply);
  }

  /**
   * Judges an answer that has an {@link AnswerFormat}: its winner, then its numbers, then its move.
   */
  private Judgement gradeFormatted(Case position, AnswerScanner.Said said) {
    String winner = said.firstWins() == null ? null : words.word(said.firstWins());
    if (said.fields().isEmpty()) {
      return grade(position, new GivenAnswer(winner == null ? said.text() : winner, null, null));
    }
    Label label = position.label(rulebook);
    Judgement judgement =
        grade(position, new GivenAnswer(winner, null, SaidMove.of(label, said.fields())));
    for (Map.Entry<AnswerField, String> field : said.fields().entrySet()) {
      String expected =
          judgement.verdict() != null || field.getKey().isMove()
              ? field.getValue()
              : field.getKey().of(label, 0);
      if (!expected.equals(field.getValue())) {
        return new Judgement(
            Verdict.WRONG_ANSWER,
            expected,
            field.getValue(),
            field.getKey().placeholder() + " is wrong",
            said.firstWins(),
            judgement.move(),
            Set.of());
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

  /** Whether a move, a pile or a take is written as none. */
  public static boolean isNone(String text) {
    return NONE.contains(text.strip().toLowerCase(Locale.ROOT));
  }

  private static boolean isGiven(@Nullable String text) {
    return text != null && !isNone(text);
  }

  private @Nullable Fault winnerFault(Case position, String text, @Nullable Boolean saidFirst) {
    if (saidFirst == null) {
      String hint = "names no winner; --words FIRST,SECOND names other spellings";
      return illegible(position.winner(), text, "winner", hint);
    }
    return saidFirst == position.firstWins()
        ? null
        : new Fault(Verdict.WRONG_ANSWER, position.winner(), saidFirst ? "first" : "second", "");
  }

  private static @Nullable Fault grundyFault(Case position, String text, @Nullable Long said) {
    if (said != null && said.equals(position.grundy())) {
      return null;
    }
    String expected = String.valueOf(position.grundy());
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

  /** Null if the text cannot be read as a move. */
  private @Nullable Grade grade(Case position, String text) {
    if (isNone(text)) {
      return position.game(rulebook).grade(position.piles(), null);
    }
    Move move = MoveText.parse(text);
    if (move == null) {
      return MoveText.isWellFormed(text) ? Grade.ILLEGAL : null;
    }
    return position.game(rulebook).grade(position.piles(), move);
  }

  private Fault moveFault(Case position, String text, @Nullable Grade grade) {
    String expected =
        Objects.requireNonNullElse(
            Label.of(position.game(rulebook), position.piles(), 0).tryFirstMove(),
            "a winning move");
    if (grade == null) {
      String complaint = "cannot be read as a move; " + MOVE_FORM + ", and a take as a number";
      return illegible(expected, text, "move", complaint);
    }
    if (grade == Grade.BLUNDER) {
      return new Fault(Verdict.BLUNDER, expected, text, "the move is legal, but loses a won game");
    }
    String detail =
        isNone(text)
            ? "no move is given, though one wins"
            : MoveText.parse(text) == null
                ? "no such move; " + MOVE_FORM
                : "the rules do not allow the move";
    return new Fault(Verdict.ILLEGAL, expected, text, detail);
  }

  private record Fault(Verdict verdict, String expected, String actual, String detail) {}
}
