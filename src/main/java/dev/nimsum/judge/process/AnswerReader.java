package dev.nimsum.judge.process;

import dev.nimsum.error.Rejection;
import dev.nimsum.judge.grade.GivenAnswer;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.AnswerScanner;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseWriter;
import dev.nimsum.protocol.JsonLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cuts a solver's output into answers, and has each graded. */
final class AnswerReader {
  private final boolean json;
  private final boolean byLine;
  private final Grader grader;
  private final AnswerFormat format;

  AnswerReader(Program program, Grader grader) {
    this.json = program.layout().isJson();
    this.byLine = json || program.words().arePhrases();
    this.grader = grader;
    format = program.answers();
  }

  SolverRun read(CaseWriter.Text input, String output, long nanos) {
    return format.isPlain()
        ? readWinners(input.cases(), output, nanos)
        : readFormatted(input, output, nanos);
  }

  private SolverRun readFormatted(CaseWriter.Text input, String output, long nanos) {
    AnswerScanner scanner = new AnswerScanner(format, output);
    List<Judgement> judgements = new ArrayList<>();
    String shown = Judgement.shortened(output);
    for (Case position : input.cases()) {
      int done = judgements.size();
      AnswerScanner.Said said = scanner.next(input.groupStarts().get(done), done + 1L);
      if (said == null) {
        return scanner.isAtEnd()
            ? new SolverRun(
                Verdict.TOO_FEW_ANSWERS,
                List.of(),
                shown,
                "answers: printed %d where %d should be".formatted(done, input.cases().size()),
                nanos)
            : new SolverRun(
                Verdict.MALFORMED_OUTPUT,
                List.of(),
                shown,
                Rejection.quote(scanner.skipLine()) + " does not have the format of an answer",
                nanos);
      }
      judgements.add(grader.grade(position, said));
    }
    return scanner.isAtEnd()
        ? new SolverRun(null, judgements, shown, "", nanos)
        : new SolverRun(
            Verdict.TOO_MANY_ANSWERS,
            List.of(),
            shown,
            Rejection.quote(scanner.skipLine()) + " follows the last answer",
            nanos);
  }

  private SolverRun readWinners(List<Case> cases, String output, long nanos) {
    List<Judgement> judgements = new ArrayList<>(cases.size());
    int answers = 0;
    boolean allLegible = true;
    int at = output.startsWith("\uFEFF") ? 1 : 0;
    while (at < output.length()) {
      int start = at++;
      if (output.charAt(start) <= ' ') {
        continue;
      }
      while (at < output.length() && !endsAnswer(output.charAt(at))) {
        at++;
      }
      if (answers < cases.size()) {
        Judgement judgement = grade(cases.get(answers), output.substring(start, at));
        allLegible &= judgement.verdict() != Verdict.MALFORMED_OUTPUT;
        judgements.add(judgement);
      }
      answers++;
    }
    String shown = Judgement.shortened(output);
    if (answers == cases.size()) {
      return new SolverRun(null, judgements, shown, "", nanos);
    }
    String detail = String.format("printed %d where %d should be", answers, cases.size());
    Verdict fault = answers < cases.size() ? Verdict.TOO_FEW_ANSWERS : Verdict.TOO_MANY_ANSWERS;
    return allLegible
        ? new SolverRun(fault, List.of(), shown, "answers: " + detail, nanos)
        : new SolverRun(Verdict.MALFORMED_OUTPUT, List.of(), shown, legible(), nanos);
  }

  private boolean endsAnswer(char letter) {
    return byLine ? letter == '\n' : letter <= ' ';
  }

  private Judgement grade(Case position, String text) {
    if (!json) {
      return grader.grade(position, new GivenAnswer(text, null, null));
    }
    Map<String, @Nullable Object> fields = JsonLine.parse(text);
    if (fields != null && fields.get("winner") instanceof String winner) {
      String move = text(fields.get("move"));
      return grader.grade(position, new GivenAnswer(winner, text(fields.get("grundy")), move));
    }
    return fields != null && fields.get("error") instanceof String error
        ? Judgement.failed(Verdict.CRASH, position, "", Judgement.ERROR + error)
        : Judgement.failed(Verdict.MALFORMED_OUTPUT, position, text, legible());
  }

  private String legible() {
    return json
        ? "expected one JSON object with a \"winner\" on each line"
        : "expected one winner a case and nothing else; --words names other spellings";
  }

  private static @Nullable String text(@Nullable Object value) {
    return value == null ? null : value.toString();
  }
}
