package dev.nimsum.job.label;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.Kernel;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Sheet;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.position.PositionReader;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.write.GameRows;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.RowSink;
import dev.nimsum.write.schema.OutputSchema;
import dev.nimsum.write.schema.RowProjector;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Hands the batches of one task to the {@link Kernel}, and their labeled rows to the sink. */
final class BatchLabeler implements Sheet {
  private static final int MOST_MOVE_BYTES = 8 << 20;
  private static final int ANY_ROWS = 1 << 24;

  private final PositionReader positions;
  private final RowProjector projector;
  private final List<LabelColumn> columns;
  private final LabelCells[] cells;
  private final LabelCells[] moveCells;
  private final Kernel kernel;
  private final RowSink sink;

  private final GameRows games = new GameRows();

  /** A batch takes one round, unless its moves outgrow memory. */
  private int rowsInRound = ANY_ROWS;

  private int rowsAdmitted;
  private int rowsByFormula;
  private int rowsChecked;

  BatchLabeler(LabelJob job, Rulebook rulebook, OutputSchema schema, RowSink sink) {
    this.sink = sink;
    positions = new PositionReader(job.choices(), rulebook);
    projector = new RowProjector(schema);
    columns = job.columns();
    cells = columns.stream().map(LabelCells::new).toArray(LabelCells[]::new);
    moveCells =
        IntStream.range(0, cells.length)
            .filter(column -> !columns.get(column).needsOnlyValue())
            .mapToObj(column -> cells[column])
            .toArray(LabelCells[]::new);
    kernel = new Kernel(positions, this, Scrutiny.SOME_ROWS, job.maxMoves());
  }

  void label(Batch batch) throws IOException {
    sink.countRead(batch.rows());
    positions.bind(batch);
    for (int first = 0; first < batch.rows(); ) {
      int end = Math.min(batch.rows(), first + rowsInRound);
      projector.blank(batch.rows());
      for (LabelCells each : cells) {
        each.blank(batch.rows());
      }
      games.clear();
      rowsAdmitted = 0;
      rowsByFormula = 0;
      rowsChecked = 0;
      positions.forEachGame(first, end, this::labelGame);
      if (moveBytes() > MOST_MOVE_BYTES && end - first > 1) {
        rowsInRound = Math.max(1, rowsAdmitted / 2);
        continue;
      }
      if (positions.hasRejections() || projector.hasPiles()) {
        handOverInOrder(batch, first, end);
      }
      sink.countByFormula(rowsByFormula, rowsChecked);
      sink.write(
          projector.columns(batch, Stream.of(cells).map(LabelCells::column).toList()),
          games,
          projector::followsGame);
      if (moveBytes() < MOST_MOVE_BYTES / 4 && end - first == rowsInRound) {
        rowsInRound = Math.min(ANY_ROWS, 2 * rowsInRound);
      }
      first = end;
    }
  }

  private void labelGame(Game game, int[] rows, int count) {
    int labeled = kernel.label(game, rows, count);
    for (int i = 0; game.usesFormula() && i < labeled; i++) {
      rowsByFormula++;
      rowsChecked += kernel.isFormulaChecked(rows[i]) ? 1 : 0;
    }
    projector.setGame(game, rows, labeled);
    games.add(game.variant(), rows, labeled, kernel.countFirstWins(rows, labeled));
  }

  @Override
  public List<LabelColumn> columns() {
    return columns;
  }

  @Override
  public void set(int column, int row, Label label) {
    cells[column].set(row, label);
  }

  @Override
  public boolean setAll(int column, int[] rows, int count, long[] values, boolean areGrundy) {
    return cells[column].setAll(rows, count, values, areGrundy);
  }

  @Override
  public boolean admitsRow() {
    if (moveBytes() > MOST_MOVE_BYTES) {
      return false;
    }
    rowsAdmitted++;
    return true;
  }

  private long moveBytes() {
    long bytes = 0;
    for (LabelCells each : moveCells) {
      bytes += each.bytes();
    }
    return bytes;
  }

  /** Piles and rejects can only be appended. */
  private void handOverInOrder(Batch batch, int first, int end) throws IOException {
    for (int row = first; row < end; row++) {
      Rejection rejection = positions.rejection(row);
      if (rejection == null) {
        projector.setPiles(row, positions.piles(), positions.from(row), positions.to(row));
      } else {
        sink.reject(batch, row, rejection);
      }
    }
  }
}
