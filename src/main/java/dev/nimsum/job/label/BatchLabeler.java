package dev.nimsum.job.label;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import dev.nimsum.game.LabelColumn;
import dev.nimsum.position.Lookahead;
import dev.nimsum.position.PositionReader;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.OutputSchema;
import dev.nimsum.write.RowProjector;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Labels the batches of one task. */
final class BatchLabeler {
  private static final int MOST_MOVE_BYTES = 8 << 20;

  private final PositionReader positions;
  private final Lookahead<Label> lookahead;
  private final RowProjector projector;
  private final LabelCells labels;
  private final RowSink sink;
  private final Label reused = new Label();
  private final int moveLimit;
  private long moveBytesAhead;

  BatchLabeler(
      PositionReader positions,
      OutputSchema schema,
      List<LabelColumn> columns,
      int maxMoves,
      RowSink sink) {
    this.positions = positions;
    this.sink = sink;
    lookahead = new Lookahead<>(positions, this::solveAhead);
    projector = new RowProjector(schema);
    labels = new LabelCells(columns);
    moveLimit = columns.stream().mapToInt(column -> column.needs().limit(maxMoves)).max().orElse(0);
  }

  void label(Batch batch) throws IOException {
    sink.countRead(batch.rows());
    positions.bind(batch);
    lookahead.begin(batch);
    moveBytesAhead = 0;
    // One round, unless the moves outgrow memory; a later round leaves the earlier rows blank.
    for (int done = 0; done < batch.rows(); ) {
      projector.clear();
      labels.clear();
      for (int row = 0; row < done; row++) {
        skip();
      }
      done = labelFrom(batch, done);
      sink.write(projector.columns(batch, labels.columns()));
    }
  }

  private int labelFrom(Batch batch, int first) throws IOException {
    for (int row = first; row < batch.rows(); row++) {
      try {
        labelRow(row);
      } catch (Rejection rejection) {
        skip();
        sink.reject(batch, row, rejection);
      }
      if (moveLimit > 0 && labels.bytes() > MOST_MOVE_BYTES) {
        return row + 1;
      }
    }
    return batch.rows();
  }

  private void labelRow(int row) {
    Label ahead = lookahead.take(row);
    Label label = ahead == null ? read(row, reused).solve(moveLimit) : read(row, ahead);
    labels.add(label);
    projector.add(label.game(), positions.piles(), positions.from(), positions.to());
    sink.select(row, label.game().variant(), label.firstWins());
  }

  private Label read(int row, Label label) {
    Game game = positions.read(row);
    return label.at(game, positions.piles(), positions.from(), positions.to());
  }

  private @Nullable Label solveAhead(int row) {
    if (moveBytesAhead > MOST_MOVE_BYTES) {
      return null;
    }
    // A whole batch of these may wait, and the rules of a game can be large.
    Label label = read(row, new Label()).solve(moveLimit).withoutPosition();
    moveBytesAhead += label.moves().text().length;
    return label;
  }

  private void skip() {
    projector.skip();
    labels.skip();
  }
}
