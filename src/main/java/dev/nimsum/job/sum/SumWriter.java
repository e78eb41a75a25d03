package dev.nimsum.job.sum;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Stretch;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.play.Label;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;

/** Writes one task's finished sums, a row for each key that has no fault. */
final class SumWriter {
  static final List<LabelColumn> LABELS = LabelColumn.with(Moves.NONE);

  private static final int BATCH_ROWS = 4096;
  private static final int RECENT_NOTES = 64;

  private final Column keys;
  private final RepeatedText variants = new RepeatedText();
  private final RepeatedText params = new RepeatedText();
  private final LabelCells[] labels =
      LABELS.stream().map(LabelCells::new).toArray(LabelCells[]::new);
  private final Label label = new Label();

  private final Rulebook rulebook;
  private final RowSink sink;
  private int rows;

  /** By the last bits of their numbers, some notes of the records at hand, and what they say. */
  private final int[] notes = new int[RECENT_NOTES];

  private final PartialSum[] noted = new PartialSum[RECENT_NOTES];
  private final int[] variantNumbers = new int[RECENT_NOTES];

  SumWriter(Type keyType, Rulebook rulebook, RowSink sink) {
    keys = new Column(keyType);

    this.rulebook = rulebook;
    this.sink = sink;
    blank();
  }

  void writeAll(Iterator<Records> all) throws IOException {
    while (all.hasNext()) {
      Records sums = all.next();
      for (int sum = 0; sum < sums.size(); sum++) {
        add(sums, sum);
      }
      endRecords();
    }
  }

  /** Writes sums that have come to the places of their first rows. */
  void writeInOrder(Stretch stretch) throws IOException {
    while (stretch.next()) {
      for (long row = stretch.first(); row < stretch.end(); row++) {
        if (stretch.at(row) != Records.NONE) {
          add(stretch.records(), stretch.at(row));
        }
      }
      endRecords();
    }
  }

  private void add(Records sums, int record) throws IOException {
    long count = sums.count(record);
    int slot = sums.note(record) & (RECENT_NOTES - 1);
    if (notes[slot] != sums.note(record)) {
      notes[slot] = sums.note(record);
      noted[slot] = PartialSum.unpack(sums, record);
      variantNumbers[slot] = noted[slot].fault == null ? sink.number(noted[slot].variant) : 0;
    }
    PartialSum sum = noted[slot];
    sink.countRead(count);
    if (sum.fault != null) {
      return;
    }
    label.withValue(sum.outcome(sums.value(record), rulebook), sum.hasGrundy());
    SumKeys.write(sums, record, sum.spelling, keys);
    variants.add(sum.variant);
    params.add(sum.params);
    for (LabelCells cells : labels) {
      cells.set(rows, label);
    }
    sink.select(rows++, variantNumbers[slot], label.firstWins());
    sink.countMerged(count - 1);
    sink.countByFormula(sum.formulaRows, sum.checkedRows);
    if (rows == BATCH_ROWS) {
      flush();
    }
  }

  private void endRecords() throws IOException {
    Arrays.fill(notes, Texts.EMPTY);
    flush();
  }

  private void flush() throws IOException {
    List<Column> columns = new ArrayList<>(List.of(keys, variants.column(), params.column()));
    Stream.of(labels).forEach(cells -> columns.add(cells.column()));
    sink.write(columns);
    blank();
  }

  private void blank() {
    rows = 0;
    keys.clear();
    variants.clear();
    params.clear();
    Stream.of(labels).forEach(cells -> cells.blank(BATCH_ROWS));
  }
}
