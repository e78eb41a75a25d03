package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.format.judge.WinnerWords;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.judge.grade.Grader;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/** Answers that stand beside their positions, and are checked in one pass with no shuffle. */
public record ColumnAnswers(AnswerColumns columns, WinnerWords words)
    implements AnswerSource, Serializable {

  @Override
  public String describe() {
    return columns.describe();
  }

  @Override
  public List<Finding> check(Verification audit) throws IOException {
    audit.input().schemas().forEach(columns::places);
    audit.pass(audit.batches(), this::checkAll);
    return Findings.ofStoredAnswers(audit);
  }

  private void checkAll(Iterator<Batch> batches, RowChecker ledger) throws IOException {
    Grader grader = new Grader(ledger.rulebook(), words);
    while (batches.hasNext()) {
      Batch batch = batches.next();
      IntFunction<StoredAnswer> claims = columns.reader(batch);
      ledger.judge(
          batch,
          (row, position) ->
              grader.grade(position, claims.apply(row).about(position, ledger.rulebook())));
    }
  }
}
