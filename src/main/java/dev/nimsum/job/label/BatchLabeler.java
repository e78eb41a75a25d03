package dev.nimsum.job.label;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.position.PositionReader;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.OutputSchema;
import dev.nimsum.write.RowProjector;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.List;

/** Labels the batches of one task: game by game, and within a game column by column. */
final class BatchLabeler {
  private static final int MOST_MOVE_BYTES = 8 << 20;
  private static final int ANY_ROWS = 1 << 24;

  private final PositionReader positions;
  private final RowProjector projector;
  private final List<LabelCells> labels;
  private final LabelCells[] valueCells;
  private final LabelCells[] moveCells;
  private final RowSink sink;
  private final Label label;
  private final int moveLimit;

  /** By row, its value and the sink's number for its variant. */
  private long[] values = {};

  private int[] variants = {};

  /** By row, whether a formula was compared with the rules on it. */
  private boolean[] isChecked = {};

  /** A batch takes one round, unless its moves outgrow memory. */
  private int rowsInRound = ANY_ROWS;

  private int rowsWithMoves;
  private int rowsByFormula;
  private int rowsChecked;

  BatchLabeler(
      PositionReader positions,
      OutputSchema schema,
      List<LabelColumn> columns,
      int maxMoves,
      int maxPositions,
      RowSink sink) {
    label = new Label(maxMoves, maxPositions);
    this.positions = positions;
    this.sink = sink;
    projector = new RowProjector(schema);
    labels = columns.stream().map(LabelCells::new).toList();
    valueCells = labels.stream().filter(cells -> !needsMoves(cells)).toArray(LabelCells[]::new);
    moveCells = labels.stream().filter(BatchLabeler::needsMoves).toArray(LabelCells[]::new);
    moveLimit = LabelColumn.moveLimit(columns, maxMoves);
  }

  private static boolean needsMoves(LabelCells cells) {
    return !cells.definition().needsOnlyValue();
  }

  void label(Batch batch) throws IOException {
    sink.countRead(batch.rows());
    positions.bind(batch);
    if (values.length < batch.rows()) {
      values = new long[batch.rows()];
      variants = new int[batch.rows()];
      isChecked = new boolean[batch.rows()];
    }
    for (int first = 0; first < batch.rows(); ) {
      int end = Math.min(batch.rows(), first + rowsInRound);
      projector.blank(batch.rows());
      labels.forEach(cells -> cells.blank(batch.rows()));
      rowsWithMoves = 0;
      rowsByFormula = 0;
      rowsChecked = 0;
      positions.forEachGame(first, end, this::labelGame);
      if (moveBytes() > MOST_MOVE_BYTES && end - first > 1) {
        rowsInRound = Math.max(1, rowsWithMoves / 2);
        continue;
      }
      select(batch, first, end);
      sink.countByFormula(rowsByFormula, rowsChecked);
      sink.write(projector.columns(batch, labels.stream().map(LabelCells::column).toList()));
      if (moveBytes() < MOST_MOVE_BYTES / 4 && end - first == rowsInRound) {
        rowsInRound = Math.min(ANY_ROWS, 2 * rowsInRound);
      }
      first = end;
    }
  }

  private void labelGame(Game game, int[] rows, int count) {
    int solved = positions.evaluate(game, rows, count, values);
    if (game.usesFormula()) {
      solved = positions.keep(game, rows, solved, this::checkFormula);
    }
    for (LabelCells cells : valueCells) {
      cells.setByValue(rows, solved, values, game.hasGrundy());
    }
    if (moveCells.length > 0) {
      solved = positions.keep(game, rows, solved, this::fillMoves);
    }
    for (int i = 0; game.usesFormula() && i < solved; i++) {
      rowsByFormula++;
      rowsChecked += isChecked[rows[i]] ? 1 : 0;
    }
    projector.setGame(game, rows, solved);
    setVariant(sink.number(game.variant()), rows, solved);
  }

  private void checkFormula(Game game, int row) {
    isChecked[row] =
        game.checkFormula(
            positions.piles(), positions.from(row), positions.to(row), Scrutiny.SOME_ROWS);
  }

  private void fillMoves(Game game, int row) {
    if (moveBytes() <= MOST_MOVE_BYTES) {
      label.at(game, positions.piles(), positions.from(row), positions.to(row));
      label.withValue(values[row], game.hasGrundy()).findMoves(moveLimit);
      for (LabelCells cells : moveCells) {
        cells.set(row, label);
      }
      rowsWithMoves++;
    }
  }

  private long moveBytes() {
    long bytes = 0;
    for (LabelCells cells : moveCells) {
      bytes += cells.bytes();
    }
    return bytes;
  }

  private void setVariant(int variant, int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      variants[rows[i]] = variant;
    }
  }

  /** Hands the rows over in their order. */
  private void select(Batch batch, int first, int end) throws IOException {
    for (int row = first; row < end; row++) {
      Rejection rejection = positions.rejection(row);
      if (rejection == null) {
        projector.setPiles(row, positions.piles(), positions.from(row), positions.to(row));
        sink.select(row, variants[row], values[row] != 0);
      } else {
        sink.reject(batch, row, rejection);
      }
    }
  }
}
