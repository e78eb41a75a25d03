package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SampleLedger;
import dev.nimsum.job.verify.Samples;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Samples that stand beside their positions.
 *
 * @param idColumn rows with the same value in it pool their samples; if null, each row has its own
 */
public record ColumnSamples(AnswerColumns columns, WinnerWords words, @Nullable String idColumn)
    implements AnswerSource, Serializable {

  @Override
  public Message describe() {
    return Message.of("samples in %s", columns.describe());
  }

  @Override
  public boolean needsGrundy() {
    return columns.hasGrundy();
  }

  @Override
  public boolean hasSamples() {
    return true;
  }

  @Override
  public Outcomes.Key pairedBy() {
    return idColumn == null ? Outcomes.Key.POSITION : Outcomes.Key.ID;
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    verification.input().schemas().forEach(columns::places);
    JavaRDD<Batch> batches = verification.input().batches();
    ListFiles lists = idColumn == null ? ListFiles.EVERY : findLists(verification);
    if (idColumn != null) {
      new IdTallies(columns, words, idColumn, lists, verification.plan()).count(verification);
    }
    verification.checkRows(batches, (task, checker) -> checkAll(task, lists, checker));
    return verification.smallestFailure();
  }

  private ListFiles findLists(Verification verification) {
    Input input = verification.input();
    JavaRDD<Batch> answers = input.narrowed().apply(AnswerMatcher.names(input, columns::places));
    return ListFiles.in(answers, columns, verification.plan().wording());
  }

  private void checkAll(Iterator<Batch> batches, ListFiles lists, RowChecker checker)
      throws IOException {
    SampleJudge judge = new SampleJudge(checker.rulebook(), words, checker.wording());
    Records ids = new Records();
    while (batches.hasNext()) {
      Batch batch = batches.next();
      SampleCells cells = new SampleCells(columns, batch, lists, checker.wording());
      SampleLedger ledger = checker.ledgerOf(batch, cells.places());
      ids.blank(batch.rows(), 0);
      if (idColumn != null) {
        Ids.reader(idColumn).accept(batch, ids);
      }
      @Nullable Case[] cases = checker.read(batch);
      for (int row = 0; row < cases.length; row++) {
        Case position = cases[row];
        if (position != null && Ids.isMissing(ids, row)) {
          ledger.reject(
              row, new Rejection(Reason.MISSING_KEY, "the row has no id, so it is no id's sample"));
        } else if (position != null) {
          Samples samples = judge.judge(List.of(cells.read(row)), position);
          ledger.record(row, position, samples);
          if (idColumn == null) {
            ledger.countId(row, position, 0, samples.tally());
          }
        }
      }
      ledger.finish();
    }
  }
}
