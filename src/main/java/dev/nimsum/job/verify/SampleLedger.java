package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.verify.Samples.Sample;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.job.verify.stats.Tally;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for the rows of one batch that may have many answers. A row is counted, or rejected,
 * once; its samples are scored and listed one by one.
 */
public final class SampleLedger {
  private final Batch batch;
  private final Set<Integer> listColumns;
  private final Scoreboard scores;
  private final RowSink sink;
  private final VerdictFile mismatches;
  private final @Nullable VerdictFile graded;
  private final @Nullable IntFunction<List<String>> groups;

  SampleLedger(
      Batch batch,
      Set<Integer> listColumns,
      Scoreboard scores,
      RowSink sink,
      VerdictFile mismatches,
      @Nullable VerdictFile graded,
      GroupBy groupBy) {
    this.batch = batch;
    this.listColumns = listColumns;
    this.scores = scores;
    this.sink = sink;
    this.mismatches = mismatches;
    this.graded = graded;
    groups = groupBy.reader(batch);
  }

  public void reject(int row, Rejection rejection) throws IOException {
    sink.reject(batch, row, rejection);
  }

  /** A row fails if any sample does. If none does but one cannot be graded, it is rejected. */
  public void record(int row, Case position, Samples samples) throws IOException {
    boolean isListed = samples.tally().kind() != Tally.Kind.UNGRADABLE;
    Sample open = null;
    boolean isWrong = false;
    for (Sample sample : samples.all()) {
      Judgement judgement = sample.judgement();
      if (graded != null && isListed) {
        graded.addSample(batch, row, position, sample, listColumns);
      }
      if (judgement.isOpen()) {
        open = open == null ? sample : open;
        scores.countUnchecked(judgement);
        scores.samples.addUngradable();
        continue;
      }
      scores.add(position, judgement, () -> batch.origin().place(row) + suffix(samples, sample));
      if (groups != null) {
        scores.groups().add(groups.apply(row), judgement.verdict() != null);
      }
      if (judgement.verdict() != null) {
        isWrong = true;
        mismatches.addSample(batch, row, position, sample, listColumns);
      }
    }
    if (open == null || isWrong) {
      scores.samples.addRow(isWrong);
      return;
    }
    Rejection why = open.judgement().whyOpen(position);
    reject(
        row,
        samples.all().size() == 1
            ? why
            : new Rejection(
                why.reason(), Message.of("sample %s: %s", open.index(), why.message())));
  }

  private static String suffix(Samples samples, Sample sample) {
    return samples.all().size() > 1 ? ", sample " + sample.index() : "";
  }

  /** Counts a row that has all samples of its id, which is 0 if rows have none. */
  public void countId(int row, Case position, long id, Tally tally) {
    scores.addId(id, Fingerprints.of(position), tally);
    if (groups != null) {
      scores.groups().addId(groups.apply(row), tally);
    }
  }

  /** Call it after the batch's last row. */
  public void finish() throws IOException {
    mismatches.write(batch);
    if (graded != null) {
      graded.write(batch);
    }
  }
}
