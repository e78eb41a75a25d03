package dev.nimsum.judge.process;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.TextComparison;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.Replies;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.SolverInput;
import java.util.ArrayList;
import java.util.List;

/** Has each reply of a solver graded, unless there is not just one to a case. */
record AnswerReader(Protocol protocol, Grader grader, Wording wording) {
  SolverRun read(SolverInput input, String output, long nanos) {
    if (protocol.format().has(LabelColumn.ANSWER)) {
      return compare(input, output, nanos);
    }
    Replies replies = protocol.replies(output);
    List<Case> cases = input.cases();
    List<Judgement> judgements = new ArrayList<>(cases.size());
    for (int i = 0; i < cases.size(); i++) {
      Reply reply = replies.next(input.groupStarts().get(i), i + 1L);
      if (reply == null) {
        break;
      }
      judgements.add(grader.grade(cases.get(i), reply));
    }
    int given = judgements.size();
    String shown = Judgement.shortened(output);
    if (given == cases.size() && replies.isAtEnd()) {
      return new SolverRun(null, judgements, shown, "", nanos);
    }
    Message expected = replies.expected();
    Verdict fault = Verdict.MALFORMED_OUTPUT;
    String detail;
    if (expected != null && judgements.stream().anyMatch(AnswerReader::isIllegible)) {
      detail = expected.in(wording);
    } else if (given == cases.size()) {
      fault = Verdict.TOO_MANY_ANSWERS;
      detail = replies.surplus(given);
    } else if (replies.isAtEnd()) {
      fault = Verdict.TOO_FEW_ANSWERS;
      detail = Replies.miscount(given, cases.size());
    } else {
      detail = Rejection.quote(replies.skipLine()) + " does not have the format of an answer";
    }
    return new SolverRun(fault, List.of(), shown, detail, nanos);
  }

  private SolverRun compare(SolverInput input, String output, long nanos) {
    TextComparison.Result result =
        new TextComparison(grader, protocol.format(), input).judge(output);
    String shown = Judgement.shortened(output);
    return result.isLost()
        ? new SolverRun(Verdict.WRONG_ANSWER, List.of(), shown, result.why(), nanos)
        : new SolverRun(null, result.judgements(), shown, "", nanos);
  }

  private static boolean isIllegible(Judgement judgement) {
    return judgement.verdict() == Verdict.MALFORMED_OUTPUT;
  }
}
