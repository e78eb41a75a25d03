package dev.nimsum.judge.grade;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UserError;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.AnswerScanner;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.SolverInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the output for one input where answers have {@code {answer}}. Such a text has no form that
 * would show where it ends, so a wrong one may hide where the later ones start.
 */
public final class TextComparison {
  /**
   * What came of it.
   *
   * @param judgements one for each case, or if it {@code isLost} for those up to the first wrong
   *     one
   * @param isLost whether the wrong text could not be tied to its cases
   */
  public record Result(List<Judgement> judgements, boolean isLost) {
    /** Where an output that is lost goes wrong, in words. */
    public String why() {
      return "%s from case %d on".formatted(Judgement.DIFFERS, judgements.size());
    }
  }

  private final Grader grader;
  private final Rulebook rulebook;
  private final AnswerFormat format;
  private final SolverInput input;
  private final List<Case> cases;
  private final List<String> own;

  public TextComparison(Grader grader, AnswerFormat format, SolverInput input) {
    this.grader = grader;
    this.format = format;
    this.input = input;
    rulebook = grader.rulebook();
    cases = input.cases();
    own =
        IntStream.range(0, cases.size())
            .mapToObj(i -> input.standIns().get(i) ? "" : format.ownText(cases.get(i), rulebook))
            .toList();
  }

  public Result judge(String output) {
    if (cases.size() == 1) {
      return new Result(List.of(judgeAlone(0, output)), false);
    }
    Result byWords = input.standIns().isEmpty() ? byWords(output) : null;
    if (byWords != null && !byWords.isLost) {
      return byWords;
    }
    List<Judgement> byLines = byLines(output);
    if (byLines != null) {
      return new Result(byLines, false);
    }
    return byWords != null
        ? byWords
        : new Result(Collections.nCopies(cases.size(), untold()), false);
  }

  /** As a judge compares, to whom a line end is like any white space. */
  private Result byWords(String output) {
    AnswerScanner scanner = new AnswerScanner(format, output, false);
    List<Judgement> judgements = new ArrayList<>(cases.size());
    for (int i = 0; i < cases.size(); i++) {
      boolean isLast = i == cases.size() - 1;
      String lastText = isLast ? scanner.rest() : null;
      Reply.Formatted said = next(scanner, i, input.groupStarts().get(i));
      if (said == null || (isLast && !scanner.isAtEnd())) {
        judgements.add(wrong(i, lastText != null ? lastText : scanner.rest()));
        return new Result(judgements, true);
      }
      judgements.add(gradeFields(i, said));
    }
    return new Result(judgements, false);
  }

  /**
   * Null unless all right answers have one number of lines, and the output has as many in all.
   * Otherwise one answer that is too long and one too short could put the blame on those between.
   */
  private @Nullable List<Judgement> byLines(String output) {
    long[] heights =
        IntStream.range(0, cases.size())
            .filter(i -> !input.standIns().get(i))
            .mapToLong(i -> linesOf(rightText(i, field -> "0")).size())
            .distinct()
            .toArray();
    List<String> lines = linesOf(output);
    if (!format.startsLines() || heights.length != 1 || lines.size() != heights[0] * cases.size()) {
      return null;
    }
    int height = (int) heights[0];
    return IntStream.range(0, cases.size())
        .mapToObj(
            i ->
                input.standIns().get(i)
                    ? untold()
                    : judgeAlone(i, String.join("\n", lines.subList(i * height, (i + 1) * height))))
        .toList();
  }

  private static List<String> linesOf(String text) {
    return text.lines().filter(line -> !line.trim().isEmpty()).toList();
  }

  private Judgement judgeAlone(int index, String text) {
    AnswerScanner scanner = new AnswerScanner(format, text, false);
    Reply.Formatted said = next(scanner, index, true);
    return said != null && scanner.isAtEnd() ? gradeFields(index, said) : wrong(index, text);
  }

  private Reply.@Nullable Formatted next(AnswerScanner scanner, int index, boolean startsGroup) {
    return scanner.nextWith(cases.get(index).firstWins(), own.get(index), startsGroup, index + 1L);
  }

  private Judgement gradeFields(int index, Reply.Formatted said) {
    return said.fields().isEmpty() ? Judgement.NO_FAULT : grader.grade(cases.get(index), said);
  }

  private Judgement wrong(int index, String text) {
    Difference first = Difference.of(rightText(index, field -> shown(index, field)), text);
    return new Judgement(
        Verdict.WRONG_ANSWER,
        first.expected(),
        first.actual(),
        Judgement.DIFFERS + " at " + first.place(),
        null,
        null,
        Set.of(),
        null);
  }

  private String rightText(int index, Function<LabelColumn, String> otherFields) {
    return format.write(
        cases.get(index).firstWins(),
        index + 1L,
        field -> field == LabelColumn.ANSWER ? own.get(index) : otherFields.apply(field));
  }

  /** The answer is wrong even if another of its fields cannot be given. */
  private String shown(int index, LabelColumn field) {
    try {
      return field.answer(cases.get(index).label(rulebook));
    } catch (UserError unknown) {
      return field.placeholder();
    }
  }

  private static Judgement untold() {
    return Judgement.undecided(
        new Rejection(
            Reason.UNGRADABLE,
            "some cases of this test were rejected or left out, and nothing shows where their answers end; check the test whole"));
  }
}
