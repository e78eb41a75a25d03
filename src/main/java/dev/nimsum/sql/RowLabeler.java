package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.rules.Boards;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Labels the rows of one thread, which it reads with the job's own reader. */
final class RowLabeler {
  private static final StructType POSITION =
      StructType.fromDDL("variant string, params string, piles array<bigint>, board string");

  private final SingleRow input;
  private final PositionReader positions;
  private final BatchOfOne kernel;
  private final @Nullable Object[] cells;

  RowLabeler(StructType position, List<LabelColumn> columns, CatalogOptions options) {
    input = new SingleRow(position.fields(), DatasetLabels.SOURCE);
    positions = new PositionReader(options.choices(), options.rules().rulebook());
    kernel = options.kernel(columns);
    cells = new Object[POSITION.size() + columns.size()];
  }

  /** The position as it was understood, and then the columns. */
  static StructType resultType(List<LabelColumn> columns) {
    StructType type = POSITION;
    for (LabelColumn column : columns) {
      type = type.add(column.columnName(), SqlCells.type(column));
    }
    // As in the files of the job, the elements of a list may be null.
    return type.asNullable();
  }

  /** Throws the row's rejection, if it has one. */
  InternalRow label(InternalRow row) {
    positions.bind(input.asBatch(row));
    positions.forEachRow(this::fillCells);
    Rejection rejection = positions.rejection(0);
    if (rejection != null) {
      throw rejection;
    }
    return new GenericInternalRow(cells.clone());
  }

  private void fillCells(Game game, int row) {
    Label label = kernel.label(game, positions.piles(), positions.from(row), positions.to(row));
    cells[0] = UTF8String.fromString(game.variant());
    cells[1] = UTF8String.fromString(game.params());
    boolean isOnBoards = game.form().isBoards();
    cells[2] = isOnBoards ? null : UnsafeArrayData.fromPrimitiveArray(label.piles());
    cells[3] = isOnBoards ? UTF8String.fromString(Boards.text(label.piles())) : null;
    for (int column = 0; column < kernel.columns().size(); column++) {
      cells[POSITION.size() + column] = SqlCells.internal(kernel.cell(column));
    }
  }
}
