package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * Answers in another data set. The input is read twice: first only its ids, which are matched with
 * those of the answers, and then whole. So no position is ever shuffled.
 */
public record JoinedAnswers(
    Source answers, String idColumn, AnswerColumns columns, WinnerWords words, boolean hasSamples)
    implements AnswerSource {

  @Override
  public Message describe() {
    return Message.of(
        "%s of %s, matched by %s",
        columns.describe(), Setting.ANSWERS, ColumnFinder.list(List.of(idColumn)));
  }

  @Override
  public List<Source> sources() {
    return List.of(answers);
  }

  @Override
  public boolean needsGrundy() {
    return columns.hasGrundy();
  }

  @Override
  public Outcomes.Key pairedBy() {
    return Outcomes.Key.ID;
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    Input opened = answers.open();
    if (opened.isEmpty()) {
      throw Refusal.BAD_INPUT.because(
          "%s has no rows; name the files that hold the answers", Setting.ANSWERS);
    }
    Input input = verification.input().inFixedOrder();
    Input.LeftOut leftOut = input.leftOut();
    // An answer may belong to a row that is never opened.
    AnswerMatcher matcher =
        new AnswerMatcher(
            idColumn,
            columns,
            words,
            leftOut == null || leftOut.rows() != null,
            verification.plan().wording());
    JavaRDD<Batch> ids = matcher.readIds(input);
    JavaRDD<Batch> excused = matcher.readIdsLeftOut(input);
    JavaRDD<Batch> given = matcher.readAnswers(opened);
    if (hasSamples) {
      SampleMatcher samples = new SampleMatcher(matcher);
      verification.checkRows(
          samples.lookup(given).joinAll(input.batches(), ids, excused), samples::checkAll);
    } else {
      verification.checkRows(
          matcher.lookup(given).join(input.batches(), ids, excused), matcher::checkAll);
    }
    return verification.smallestFailure();
  }
}
