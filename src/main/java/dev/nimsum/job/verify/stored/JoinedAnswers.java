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
 * Answers in another data set. Both sides are shuffled by id, into so many partitions that the
 * answers of each fit in memory while its positions stream past.
 */
public record JoinedAnswers(
    Source answers, String idColumn, AnswerColumns columns, WinnerWords words)
    implements AnswerSource {

  private static final long BYTES_A_PARTITION = 48 << 20;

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
    verification.input().schemas().forEach(matcher::idPlace);
    opened.schemas().forEach(matcher::answerPlaces);
    JavaRDD<Batch> given = opened.batches().map(matcher::withOnlyAnswers);
    long bytes = given.map(AnswerMatcher::bytesToHold).fold(0L, Long::sum);
    JavaRDD<Batch> positions = verification.input().batches();
    int partitions = (int) Math.max(positions.getNumPartitions(), bytes / BYTES_A_PARTITION + 1);
    verification.checkRows(IdShuffle.of(given, positions, matcher, partitions), matcher::matchAll);
    return verification.smallestFailure();
  }
}
