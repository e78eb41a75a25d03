package dev.nimsum.job.verify.stored;

import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.shuffle.Findings;
import dev.nimsum.job.shuffle.Lookup;
import dev.nimsum.job.shuffle.Places;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SampleLedger;
import dev.nimsum.job.verify.Samples;
import dev.nimsum.protocol.Case;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Judges each row by all answers that have its id. An entry's note holds those of one row. */
record SampleMatcher(AnswerMatcher matcher) implements Serializable {
  Lookup lookup(JavaRDD<Batch> answers) {
    ListFiles lists = ListFiles.in(answers, matcher.columns(), matcher.wording());
    return new Lookup(
        Places.read(answers, () -> entryReader(lists)), matcher::idReader, matcher.findsExtras());
  }

  private BiConsumer<Batch, Records> entryReader(ListFiles lists) {
    BiConsumer<Batch, Records> ids = matcher.idReader();
    Output note = new Output(64, -1);
    return (batch, records) -> {
      ids.accept(batch, records);
      SampleCells cells = new SampleCells(matcher.columns(), batch, lists, matcher.wording());
      for (int row = 0; row < batch.rows(); row++) {
        StoredAnswer raw = AnswerMatcher.makeEntry(batch, records, row);
        note.setPosition(0);
        (raw == null ? cells.read(row) : List.of(raw)).forEach(answer -> answer.pack(note));
        records.setNote(row, records.notes().share(note));
      }
    };
  }

  void checkAll(Iterator<Lookup.Task> only, RowChecker checker) throws IOException {
    Lookup.Task task = only.next();
    Findings findings = task.findings();
    SampleJudge judge = new SampleJudge(checker.rulebook(), matcher.words(), checker.wording());
    BiConsumer<Batch, Records> ids = matcher.idReader();
    while (task.batches().hasNext()) {
      Batch batch = task.batches().next();
      findings.bind(batch, ids);
      SampleLedger ledger = checker.ledgerOf(batch, Set.of());
      @Nullable Case[] cases = checker.read(batch);
      for (int row = 0; row < cases.length; ) {
        for (int end = findings.reach(row); row < end; row++) {
          Case position = cases[row];
          if (position != null) {
            check(findings, row, position, judge, ledger);
          }
        }
      }
      ledger.finish();
    }
    matcher.finish(findings, checker);
  }

  private void check(
      Findings findings, int row, Case position, SampleJudge judge, SampleLedger ledger)
      throws IOException {
    int first = findings.replyTo(row);
    boolean isMatch = AnswerMatcher.isMatch(findings, first);
    Samples samples;
    try {
      samples =
          isMatch
              ? judge.judge(answers(findings, first), position)
              : Samples.none(AnswerMatcher.unmatched(findings, row, position, matcher.wording()));
    } catch (Rejection noId) {
      ledger.reject(row, noId);
      return;
    }
    ledger.record(row, position, samples);
    // An id counts once, with its first row.
    if (isMatch || first < 0) {
      ledger.countId(row, position, findings.keys().key(row), samples.tally());
    }
  }

  private static List<List<StoredAnswer>> answers(Findings findings, int first) {
    List<List<StoredAnswer>> rows = new ArrayList<>();
    for (int reply = first; reply >= 0; reply = findings.replyAfter(reply)) {
      rows.add(StoredAnswer.unpackAll(findings.replies(), reply));
    }
    return rows;
  }
}
