package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.format.judge.WinnerWords;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;

/**
 * Answers in another data set. The input is read twice: first only its ids, which are matched with
 * those of the answers, and then whole. So no position is ever shuffled.
 */
public record JoinedAnswers(
    Source answers, String idColumn, AnswerColumns columns, WinnerWords words)
    implements AnswerSource {

  @Override
  public String describe() {
    return columns.describe() + " of --answers, matched by " + ColumnFinder.list(List.of(idColumn));
  }

  @Override
  public List<Path> paths() {
    return answers.paths();
  }

  @Override
  public List<Finding> check(Verification verification) throws IOException {
    AnswerMatcher matcher = new AnswerMatcher(idColumn, columns, words);
    Input opened = answers.open();
    Input input = verification.input().inFixedOrder();
    JavaRDD<Batch> ids = matcher.readIds(input);
    JavaRDD<Batch> given = matcher.readAnswers(opened);
    JavaRDD<Matches.Task> tasks =
        BroadcastMatches.join(matcher, given, ids, input.batches())
            .orElseGet(() -> ShuffledMatches.join(matcher, given, ids, input.batches()));
    verification.checkRows(tasks, matcher::checkAll);
    return verification.smallestFailure();
  }
}
