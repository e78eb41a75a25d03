package dev.nimsum.job.sum;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.play.Label;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import scala.Tuple2;

/** Writes one task's finished sums, a row for each key that has no fault. */
final class SumWriter {
  static final List<LabelColumn> LABELS = LabelColumn.with(Moves.NONE);

  private static final int BATCH_ROWS = 4096;

  private final Column keys;
  private final RepeatedText variants = new RepeatedText();
  private final RepeatedText params = new RepeatedText();
  private final LabelCells[] labels =
      LABELS.stream().map(LabelCells::new).toArray(LabelCells[]::new);
  private final Label label = new Label();

  private final Rulebook rulebook;
  private final RowSink sink;
  private int rows;

  SumWriter(Type keyType, Rulebook rulebook, RowSink sink) {
    keys = new Column(keyType);

    this.rulebook = rulebook;
    this.sink = sink;
  }

  void writeAll(Iterator<Tuple2<Object, PartialSum>> games) throws IOException {
    while (games.hasNext()) {
      keys.clear();
      variants.clear();
      params.clear();
      Stream.of(labels).forEach(cells -> cells.blank(BATCH_ROWS));
      fill(games);
      List<Column> columns = new ArrayList<>(List.of(keys, variants.column(), params.column()));
      Stream.of(labels).forEach(cells -> columns.add(cells.column()));
      sink.write(columns);
    }
  }

  private void fill(Iterator<Tuple2<Object, PartialSum>> games) {
    for (rows = 0; rows < BATCH_ROWS && games.hasNext(); ) {
      Tuple2<Object, PartialSum> game = games.next();
      sink.countRead(game._2().rows);
      if (game._2().fault == null) {
        add(game._1(), game._2());
      }
    }
  }

  private void add(Object key, PartialSum sum) {
    label.withValue(sum.value(rulebook), sum.hasGrundy());
    SumKeys.write(key, sum.spelling, keys);
    variants.add(sum.variant);
    params.add(sum.params);
    for (LabelCells cells : labels) {
      cells.set(rows, label);
    }
    sink.select(rows++, sink.number(sum.variant), label.firstWins());
    sink.countMerged(sum.rows - 1);
    sink.countByFormula(sum.formulaRows, sum.checkedRows);
  }
}
