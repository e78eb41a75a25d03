package dev.nimsum.job;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import dev.nimsum.position.PositionReader;
import java.io.IOException;

/** Labels the batches of one task. */
final class Labeler {
  private static final int MOST_MOVE_BYTES = 8 << 20;

  private final PositionReader positions;
  private final Carrier carrier;
  private final LabelColumns labels;
  private final RowSink sink;
  private final MoveList moveList = new MoveList();
  private final int moveLimit;

  Labeler(PositionReader positions, Layout layout, Moves moves, int maxMoves, RowSink sink) {
    this.positions = positions;
    this.sink = sink;
    carrier = new Carrier(layout);
    labels = new LabelColumns(moves);
    moveLimit =
        switch (moves) {
          case NONE -> 0;
          case ONE -> 1;
          case ALL -> maxMoves;
        };
  }

  void label(Batch batch) throws IOException {
    sink.countRead(batch.rows());
    positions.bind(batch);
    // One round, unless the moves outgrow memory; a later round leaves the earlier rows blank.
    for (int done = 0; done < batch.rows(); ) {
      carrier.clear();
      labels.clear();
      for (int row = 0; row < done; row++) {
        skip();
      }
      done = labelFrom(batch, done);
      sink.write(carrier.columns(batch, labels.columns()));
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
      if (moveLimit > 0 && labels.moveBytes() > MOST_MOVE_BYTES) {
        return row + 1;
      }
    }
    return batch.rows();
  }

  private void labelRow(int row) {
    Game game = positions.read(row);
    long[] piles = positions.piles();
    int from = positions.from();
    int to = positions.to();
    long value = game.evaluate(piles, from, to);
    if (moveLimit > 0) {
      moveList.reset(moveLimit);
      game.winningMoves(piles, from, to, value, moveList);
      labels.addMoves(moveList, game.hasMoves());
    }
    labels.add(value, game.hasGrundy());
    carrier.add(game, piles, from, to);
    sink.select(row, game.variant(), value != 0);
  }

  private void skip() {
    carrier.skip();
    labels.skip();
  }
}
