package dev.nimsum.protocol;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.play.Label;
import java.io.IOException;
import java.io.Serializable;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a solver reads and prints. A test of a solver {@link #write}s cases and reads its {@link
 * #replies}; as a solver itself, nimsum {@link #read}s cases and gives the {@link #answer}s.
 *
 * <p>The defaults are those of a contest: the input has just piles, the answers have the {@link
 * #format}, and the solver exits at the end of its input.
 */
public interface Protocol extends Serializable {
  /** When a solver's answers are due. */
  enum Pace {
    /** A process gets one input, and the time limit is on all of it. */
    AT_EXIT,
    /** The time limit is on each line, and the process may stay up for the next cases. */
    LINE_BY_LINE
  }

  /** A format of data files, as a message calls it and as a setting spells it. */
  record RowFormat(String title, String key) {}

  ProtocolName name();

  /** What the user has said of the text of an answer. */
  AnswerFormat format();

  /** There is at least one case. Those that it has no room for are a {@link UsageException}. */
  SolverInput write(List<Case> cases);

  CaseReader read(InputText input);

  default Capacity capacity() {
    return Capacity.PILES_ALONE;
  }

  /** Refuses a game whose kind of position it cannot hold. */
  default void checkHolds(String game, boolean isBoards) {
    if (isBoards && !capacity().holdsBoards()) {
      throw Refusal.BAD_SETTING.because(
          "%s is played on a board, and %s has only numbers; use %s '{n m / (row /)*n}' or the like, or %s jsonl",
          game, name().describe(), Setting.LAYOUT, Setting.PROTOCOL);
    }
    if (!isBoards && !capacity().holdsPiles()) {
      throw Refusal.BAD_SETTING.because(
          "%s has the rows of a board, and %s is played on piles; write pile, as in {n / pile*n}, or name a game of boards with %s",
          name().describe(), game, Setting.VARIANT);
    }
  }

  default Pace pace() {
    return Pace.AT_EXIT;
  }

  /** Whether the solver plays against nimsum, so that no file can hold its input or its output. */
  default boolean isInteractive() {
    return moves() != null;
  }

  /** How the moves are told if it {@link #isInteractive}, and else null. */
  default @Nullable MoveFormat moves() {
    return null;
  }

  /** The same cases, each of which the solver plays to its end before it gets the next. */
  default Protocol playedWith(MoveFormat moves) {
    throw Refusal.BAD_SETTING.because(
        "%s has no lines for moves, so it does not go with %s; describe the case with %s",
        name().describe(), Setting.INTERACTIVE, Setting.LAYOUT);
  }

  /** The least that a correct solver prints for a case, with no line end after it. */
  default String answer(Label label, long caseNumber, WinnerWords words) {
    return format().isPlain() ? words.word(label.firstWins()) : format().write(label, caseNumber);
  }

  /** Cuts up what a solver has printed, or a judge's file of answers. */
  default Replies replies(String output) {
    return format().replies(output, capacity().holdsBoards());
  }

  /** Whether an answer may hold more than is graded, such as further label columns. */
  default boolean hasOpenAnswers() {
    return isInteractive();
  }

  /** The format in which its input is a data file as it stands; null if it is a judge's test. */
  default @Nullable RowFormat rowFormat() {
    return null;
  }

  /** Plays the solver: answers each case as soon as it has arrived. */
  default void serve(InputText input, Expert expert, Writer out) throws IOException {
    CaseReader cases = read(input);
    boolean endsLines = format().startsLines();
    try {
      while (cases.next()) {
        Label label = expert.solve(cases);
        out.write(endsLines || cases.caseNumber() == 1 ? "" : format().joint(cases.startsGroup()));
        out.write(answer(label, cases.caseNumber(), format().words()));
        out.write(endsLines ? "\n" : "");
      }
    } catch (Rejection rejection) {
      throw cases.refusal(rejection);
    }
    out.write(endsLines || cases.caseNumber() == 0 ? "" : "\n");
  }
}
