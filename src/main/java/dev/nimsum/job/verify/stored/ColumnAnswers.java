package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.protocol.WinnerWords;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/** Answers that stand beside their positions, and are checked in one pass with no shuffle. */
public record ColumnAnswers(AnswerColumns columns, WinnerWords words)
    implements AnswerSource, Serializable {

  @Override
  public Message describe() {
    return Message.of("%s", columns.describe());
  }

  @Override
  public List<Finding> check(Verification verification) throws IOException {
    verification.input().schemas().forEach(columns::places);
    verification.checkRows(verification.input().batches(), this::checkAll);
    return verification.smallestFailure();
  }

  private void checkAll(Iterator<Batch> batches, RowChecker checker) throws IOException {
    Grader grader = new Grader(checker.rulebook(), words, checker.wording());
    while (batches.hasNext()) {
      Batch batch = batches.next();
      IntFunction<StoredAnswer> answers = columns.reader(batch, checker.wording());
      checker.judge(
          batch, (row, position) -> answers.apply(row).judge(position, grader, checker.rulebook()));
    }
  }
}
