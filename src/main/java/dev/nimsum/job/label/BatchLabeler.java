package dev.nimsum.job.label;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.Moves;
import dev.nimsum.position.Lookahead;
import dev.nimsum.position.PositionReader;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.OutputSchema;
import dev.nimsum.write.RowProjector;
import dev.nimsum.write.RowSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Labels the batches of one task. */
final class BatchLabeler {
  private static final int MOST_MOVE_BYTES = 8 << 20;

  private record Solved(long value, MoveList moves) {}

  private final PositionReader positions;
  private final Lookahead<Solved> lookahead;
  private final RowProjector carrier;
  private final LabelCells labels;
  private final RowSink sink;
  private final MoveList moveList = new MoveList();
  private final int moveLimit;
  private long moveBytesAhead;

  BatchLabeler(
      PositionReader positions, OutputSchema layout, Moves moves, int maxMoves, RowSink sink) {
    this.positions = positions;
    this.sink = sink;
    lookahead = new Lookahead<>(positions, this::solveAhead);
    carrier = new RowProjector(layout);
    labels = new LabelCells(moves);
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
    lookahead.begin(batch);
    moveBytesAhead = 0;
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
    Solved ahead = lookahead.take(row);
    Game game = positions.read(row);
    long value = ahead == null ? solve(game, moveList) : ahead.value();
    if (moveLimit > 0) {
      labels.addMoves(ahead == null ? moveList : ahead.moves(), game.hasMoves());
    }
    labels.add(value, game.hasGrundy());
    carrier.add(game, positions.piles(), positions.from(), positions.to());
    sink.select(row, game.variant(), value != 0);
  }

  /** The value of the row that was read last. Its moves, if they are wanted, go to the list. */
  private long solve(Game game, MoveList moves) {
    long value = game.evaluate(positions.piles(), positions.from(), positions.to());
    if (moveLimit > 0) {
      moves.reset(moveLimit);
      game.winningMoves(positions.piles(), positions.from(), positions.to(), value, moves);
    }
    return value;
  }

  private @Nullable Solved solveAhead(int row) {
    if (moveBytesAhead > MOST_MOVE_BYTES) {
      return null;
    }
    MoveList moves = new MoveList();
    Solved solved = new Solved(solve(positions.read(row), moves), moves);
    moveBytesAhead += moves.text().length;
    return solved;
  }

  private void skip() {
    carrier.skip();
    labels.skip();
  }
}
