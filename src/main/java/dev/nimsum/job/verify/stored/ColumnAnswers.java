package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.Claims;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;

/** Answers that stand beside their positions, and are checked in one pass with no shuffle. */
public record ColumnAnswers(AnswerColumns columns, WinnerWords words)
    implements AnswerSource, Serializable {

  @Override
  public Message describe() {
    return Message.of("%s", columns.describe());
  }

  @Override
  public boolean needsGrundy() {
    return columns.hasGrundy();
  }

  @Override
  public Outcomes.Key pairedBy() {
    return Outcomes.Key.POSITION;
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    verification.input().schemas().forEach(columns::places);
    verification.checkRows(verification.input().batches(), this::checkAll);
    return verification.smallestFailure();
  }

  private void checkAll(Iterator<Batch> batches, RowChecker checker) throws IOException {
    Records answers = new Records();
    AnswerCells reader = new AnswerCells(columns, checker.wording());
    AnswerJudge judge = new AnswerJudge(words, checker);
    RowChecker.Judge byRow =
        new RowChecker.Judge() {
          @Override
          public int prepare(int first, int rows, long[] claims) {
            judge.bind(answers);
            for (int row = first; row < rows; row++) {
              claims[row] = reader.mayRefuse() ? Claims.NONE : judge.claim(reader.read(row));
            }
            return rows;
          }

          @Override
          public Judgement judge(int row, Case position) {
            return judge.judge(reader.read(row), position);
          }
        };
    while (batches.hasNext()) {
      Batch batch = batches.next();
      answers.blank(batch.rows(), 0);
      reader.bind(batch, answers);
      checker.judge(batch, byRow);
    }
  }
}
