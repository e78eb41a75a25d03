package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Leaf;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.Replies;
import dev.nimsum.protocol.Reply;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.files.JudgeFiles;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** The answers that a judge's tests come with, which were read together with them. */
public record JudgeAnswers(Protocol protocol, SuppliedTests tests)
    implements AnswerSource, Serializable {
  @Override
  public Message describe() {
    return Message.of("the tests' answer files");
  }

  @Override
  public WinnerWords words() {
    return protocol.format().words();
  }

  @Override
  public AnswerFormat format() {
    return protocol.format();
  }

  @Override
  public boolean needsGrundy() {
    return protocol.format().has(LabelColumn.GRUNDY);
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    verification
        .input()
        .schemas()
        .forEach(
            (schema, source) -> {
              if (!schema.names().containsAll(List.of(JudgeFiles.CASE, JudgeFiles.ANSWER))) {
                throw Refusal.BAD_INPUT.because(
                    "%s is no test of a judge, so %s has no answers to it; name only tests, or add %s judge",
                    source, Setting.JUDGE_ANSWERS, Setting.INPUT_FORMAT);
              }
            });
    verification.checkRows(verification.input().batches(), this::checkAll);
    return verification.smallestFailure();
  }

  private void checkAll(Iterator<Batch> batches, RowChecker checker) throws IOException {
    Grader grader = new Grader(checker.rulebook(), words(), checker.wording());
    WholeAnswers whole =
        format().has(LabelColumn.ANSWER)
            ? new WholeAnswers(tests, format(), grader, checker)
            : null;
    String source = "";
    Message breach = null;
    while (batches.hasNext()) {
      Batch batch = batches.next();
      if (!batch.origin().source().equals(source)) {
        source = batch.origin().source();
        breach = tests.breachIn(source, checker.totals().reach());
      }
      if (breach != null) {
        checker.failAsInvalid(batch, breach);
        continue;
      }
      if (whole == null) {
        checker.judge(batch, judgeOf(batch, grader));
      } else {
        whole.add(batch);
      }
    }
    if (whole != null) {
      whole.finishTest();
    }
  }

  /** Grades the answers that a batch of a test has brought. */
  public RowChecker.Judge judgeOf(Batch batch, Grader grader) {
    Leaf numbers = JudgeFiles.column(batch, JudgeFiles.CASE);
    Leaf answers = JudgeFiles.column(batch, JudgeFiles.ANSWER);
    return (row, position) -> grade(position, answers.text(row), numbers.values()[row], grader);
  }

  private Judgement grade(Case position, String text, long caseNumber, Grader grader) {
    Replies replies = protocol.replies(text);
    Reply said = text.startsWith(JudgeFiles.UNREADABLE) ? null : replies.next(true, caseNumber);
    if (said == null) {
      return text.isBlank()
          ? Judgement.failed(
              Verdict.MISSING_ANSWER, position, "", "the file of answers ends before this case")
          : Judgement.failed(
              Verdict.MALFORMED_OUTPUT, position, text, "it does not have the format of an answer");
    }
    return replies.isAtEnd()
        ? grader.grade(position, said)
        : Judgement.failed(Verdict.TOO_MANY_ANSWERS, position, text, "more follows the answer");
  }
}
