package dev.nimsum.job.verify.report;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.WinnerWords;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Names the cause when the failures follow a plain pattern, which no single case would show. */
public final class Diagnosis {
  /** With fewer rows, any pattern may be chance. */
  private static final int FEWEST_ROWS = 8;

  private static final Map<String, String> OTHER_FORMS =
      Map.of(
          "pointing", "pointing or pointing:pointer", "staircase", "staircase or staircase:ground");

  private Diagnosis() {}

  /** Empty if there is no such pattern. */
  public static Message of(Scoreboard scores, WinnerWords words) {
    long checked = scores.total().checked();
    if (2 * count(scores, Verdict.TOO_FEW_ANSWERS, Verdict.TOO_MANY_ANSWERS) > checked
        && checked > 1) {
      return Message.of(
          "Most runs gave the wrong number of answers. That points to the layout, not to the game: compare the input below with what the solver reads, and its output with the format of an answer.");
    }
    if (checked < FEWEST_ROWS) {
      return Message.EMPTY;
    }
    if (2 * count(scores, Verdict.MALFORMED_OUTPUT) > checked) {
      return Message.of(
          "Most answers cannot be read. Say how they are written, as with %s, %s or %s.",
          Setting.WORDS, Setting.ANSWER_FORMAT, Setting.ANSWER_PATTERN);
    }
    for (boolean said : new boolean[] {true, false}) {
      if (scores.count(true, said) + scores.count(false, said) == checked
          && scores.count(!said, said) >= FEWEST_ROWS / 2) {
        return Message.of(
            "Every answer is that %s wins, whatever the position. Check that the input is read as it is laid out%s.",
            said ? "first" : "second",
            scores.count(said, said) == 0
                ? ", and that the words for the winners are not swapped"
                : "");
      }
    }
    if (scores.count(true, false) + scores.count(false, true) == checked) {
      String forms =
          scores.byVariant().keySet().stream()
              .map(OTHER_FORMS::get)
              .filter(Objects::nonNull)
              .findFirst()
              .map(known -> ": " + known)
              .orElse(", in which the other player starts");
      return Message.of(
          "Every answer is the opposite of the right one. Swap the two answers, as with %s %s,%s; or the problem is the game's other form%s.",
          Setting.WORDS, words.word(false), words.word(true), forms);
    }
    return Message.EMPTY;
  }

  private static long count(Scoreboard scores, Verdict... verdicts) {
    return Stream.of(verdicts)
        .mapToLong(verdict -> scores.verdicts().getOrDefault(verdict, 0L))
        .sum();
  }
}
