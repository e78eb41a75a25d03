package dev.nimsum.solver;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.Grade;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.Rulebook;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Judges an answer: its winner, then its Grundy value, then its move. */
public final class Grader {
  private static final int LONGEST_NUMBER = 40;

  private final Rulebook rulebook;
  private final Words words;

  public Grader(Rulebook rulebook, Words words) {
    this.rulebook = rulebook;
    this.words = words;
  }

  /** A Grundy value or a move is passed over in a game that has none. */
  public Judgement grade(Case position, Answer answer) {
    String winner = answer.winner();
    String grundy = position.hasGrundy() ? answer.grundy() : null;
    Boolean saidFirst = winner == null ? null : words.firstWins(winner);
    Long saidValue = grundy == null ? null : wholeNumber(grundy);
    String move = answer.move();
    Grade grade = move == null ? null : grade(position, move);

    Fault fault = winner == null ? null : winnerFault(position, winner, saidFirst);
    if (fault == null && grundy != null) {
      fault = grundyFault(position, grundy, saidValue);
    }
    if (fault == null && move != null && (grade == Grade.BLUNDER || grade == Grade.ILLEGAL)) {
      fault = moveFault(position, move, grade);
    }
    if (winner == null && saidValue != null) {
      saidFirst = saidValue != 0;
    }
    return fault == null
        ? new Judgement(null, "", "", "", saidFirst, grade)
        : new Judgement(
            fault.verdict, fault.expected, fault.actual, fault.detail, saidFirst, grade);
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
    return text.isBlank() || text.strip().equals("-1") || text.strip().equals("-1.0");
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
    if (said != null && said == position.value()) {
      return null;
    }
    String expected = Long.toString(position.value());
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

  private @Nullable Grade grade(Case position, String text) {
    Game game = rulebook.find(position.variant(), position.params());
    if (!game.hasMoves()) {
      return null;
    }
    if (isNone(text)) {
      return game.grade(position.piles(), null);
    }
    Move move = Move.parse(text);
    return move == null ? Grade.ILLEGAL : game.grade(position.piles(), move);
  }

  private Fault moveFault(Case position, String text, Grade grade) {
    MoveList wins =
        rulebook.find(position.variant(), position.params()).winningMoves(position.piles(), 1);
    String expected = wins.size() == 0 ? "none" : wins.toString(0);
    if (grade == Grade.BLUNDER) {
      return new Fault(Verdict.BLUNDER, expected, text, "the move is legal, but loses a won game");
    }
    String detail =
        isNone(text)
            ? "no move is given, though one wins"
            : Move.parse(text) == null
                ? "no such move; one is written PILE:LEFT, with piles numbered from 1"
                : "the rules do not allow the move";
    return new Fault(Verdict.ILLEGAL, expected, text, detail);
  }

  private record Fault(Verdict verdict, String expected, String actual, String detail) {}
}
