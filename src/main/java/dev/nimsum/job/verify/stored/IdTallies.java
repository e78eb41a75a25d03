package dev.nimsum.job.verify.stored;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.batch.Batch;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.shuffle.Exchange;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Iterators;
import dev.nimsum.job.shuffle.KeyTable;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.job.verify.stats.Tally;
import dev.nimsum.position.PositionReader;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the samples of each id where they lie in any rows of the input. That takes a pass of its
 * own, which writes nothing and shuffles only counts.
 *
 * <p>A record has a {@link Tally} as its count and value, and its position's fingerprint as its
 * place. One with a note is for the id's samples in one group, which the note names.
 */
record IdTallies(
    AnswerColumns columns,
    WinnerWords words,
    String idColumn,
    ListFiles lists,
    RowChecker.Plan plan)
    implements Serializable {
  private static final List<Tally.Kind> KINDS = List.of(Tally.Kind.values());

  /** No id starts with it, since UTF-8 has no such byte. */
  private static final int GROUP_MARK = 0xff;

  void count(Verification verification) {
    verification.input().schemas().forEach((schema, file) -> Ids.place(idColumn, schema, file));
    JavaRDD<Batch> batches = verification.input().batches();
    JavaRDD<Inbox> byId =
        Exchange.byKey(batches.mapPartitions(this::readAll), batches.getNumPartitions());
    int tasks = byId.getNumPartitions();
    try (Progress unused = new Progress(verification.pass().jobRun(), "counting samples")) {
      byId.map(inbox -> addUp(inbox, tasks)).collect().forEach(verification.totals()::addScores);
    }
  }

  private Iterator<Records> readAll(Iterator<Batch> batches) {
    PositionReader positions = plan.reader();
    SampleJudge judge = new SampleJudge(plan.rulebook().value(), words, plan.wording());
    return Iterators.of(() -> batches.hasNext() ? read(batches.next(), positions, judge) : null);
  }

  private Records read(Batch batch, PositionReader positions, SampleJudge judge) {
    Records ids = new Records();
    ids.blank(batch.rows(), 0);
    Ids.reader(idColumn).accept(batch, ids);
    SampleCells cells = new SampleCells(columns, batch, lists, plan.wording());
    IntFunction<List<String>> groups = plan.groupBy().reader(batch);
    @Nullable Case[] cases = RowChecker.casesIn(batch, positions, plan);
    Records tallies = new Records();
    Output bytes = new Output(64, -1);
    for (int row = 0; row < cases.length; row++) {
      Case position = cases[row];
      if (position == null || Ids.isMissing(ids, row)) {
        continue;
      }
      ids.setPlace(row, Fingerprints.of(position));
      store(judge.judge(List.of(cells.read(row)), position).tally(), ids, row);
      tallies.add(ids, row);
      if (groups != null) {
        int ofGroup = tallies.add(ids, row);
        bytes.setPosition(0);
        bytes.writeByte(GROUP_MARK);
        groups.apply(row).forEach(bytes::writeString);
        tallies.setNote(ofGroup, tallies.notes().share(bytes));
        bytes.writeString(Ids.text(ids, row));
        byte[] key = bytes.getBuffer();
        tallies.setKey(ofGroup, Texts.hash(key, 0, bytes.position()), key, 0, bytes.position());
      }
    }
    return tallies;
  }

  private static void store(Tally tally, Records records, int record) {
    records.setCount(record, tally.samples());
    records.setValue(record, tally.right() * KINDS.size() + KINDS.indexOf(tally.kind()));
  }

  private static Tally tally(Records records, int record) {
    long value = records.value(record);
    return new Tally(
        records.count(record), value / KINDS.size(), KINDS.get((int) (value % KINDS.size())));
  }

  private Scoreboard addUp(Inbox inbox, int tasks) {
    Scoreboard scores = new Scoreboard(null, tasks);
    KeyTable table = new KeyTable();
    Records held = table.entries();
    while (inbox.nextBucket()) {
      for (Records in = inbox.next(); in != null; in = inbox.next()) {
        for (int record = 0; record < in.size(); record++) {
          int entry = table.find(in, record);
          if (entry >= 0) {
            merge(in, record, held, entry);
          } else if (table.isFull(inbox.room())) {
            inbox.setAside(in, record);
          } else {
            table.add(entry, in, record);
          }
        }
      }
      for (int entry = 0; entry < held.size(); entry++) {
        if (held.note(entry) == Texts.EMPTY) {
          scores.addId(held.key(entry), held.place(entry), tally(held, entry));
        } else {
          scores.groups().addId(group(held, entry), tally(held, entry));
        }
      }
      table.clear();
    }
    return scores;
  }

  private void merge(Records in, int record, Records held, int entry) {
    if (held.note(entry) == Texts.EMPTY && in.place(record) != held.place(entry)) {
      throw Refusal.BAD_INPUT.because(
          "rows with the id %s have different positions, so they are no samples of one; %s must name a column that tells positions apart",
          Rejection.quote(Ids.text(held, entry)), Setting.ID_COLUMN);
    }
    store(tally(held, entry).plus(tally(in, record)), held, entry);
  }

  private List<String> group(Records held, int entry) {
    Input note = held.notes().open(held.note(entry));
    note.skip(1);
    return Stream.generate(note::readString).limit(plan.groupBy().columns().size()).toList();
  }
}
