package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.Rulebook;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.SingleRow;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Labels the rows of one thread, which it reads with the job's own reader. */
final class RowLabeler {
  static final StructType RESULT =
      StructType.fromDDL(
          "variant string, params string, piles array<bigint>, winner string, grundy bigint,"
              + " move string, move_pile bigint, move_take bigint,"
              + " moves array<string>, moves_truncated boolean");

  private final SingleRow input;
  private final PositionReader positions;
  private final MoveList moves = new MoveList();

  RowLabeler(StructType position, Rulebook rulebook) {
    input = new SingleRow(position.fields(), "the Dataset");
    positions = new PositionReader(ColumnChoices.BY_NAME, rulebook);
  }

  InternalRow label(InternalRow row, int moveLimit) {
    try {
      positions.bind(input.asBatch(row));
      return label(positions.read(0), positions.copyOfPiles(), moveLimit);
    } catch (Rejection rejection) {
      throw SqlCells.failure("cannot label a row", rejection, "try_winner");
    }
  }

  private InternalRow label(Game game, long[] piles, int moveLimit) {
    long value = game.evaluate(piles);
    moves.reset(moveLimit);
    if (moveLimit > 0) {
      game.winningMoves(piles, 0, piles.length, value, moves);
    }
    boolean removal = moves.size() > 0 && moves.pile(0) > 0;
    return new GenericInternalRow(
        new Object[] {
          UTF8String.fromString(game.variant()),
          UTF8String.fromString(game.params()),
          UnsafeArrayData.fromPrimitiveArray(piles),
          SqlCells.winner(value),
          SqlCells.grundy(game, value),
          SqlCells.firstMove(moves),
          removal ? (long) moves.pile(0) : null,
          removal ? moves.take(0) : null,
          SqlCells.everyMove(game, moves),
          moves.truncated()
        });
  }
}
