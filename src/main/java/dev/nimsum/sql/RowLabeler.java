package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.play.Label;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.solve.Scrutiny;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Labels the rows of one thread, which it reads with the job's own reader. */
final class RowLabeler {
  private static final List<LabelColumn> COLUMNS = LabelColumn.with(Moves.ALL);

  /** The position as it was understood, and then every label column. */
  static final StructType RESULT = resultType();

  private final SingleRow input;
  private final PositionReader positions;
  private final Label label = new Label();

  RowLabeler(StructType position, Rulebook rulebook) {
    input = new SingleRow(position.fields(), "the Dataset");
    positions = new PositionReader(ColumnChoices.BY_NAME, rulebook);
  }

  private static StructType resultType() {
    StructType type = StructType.fromDDL("variant string, params string, piles array<bigint>");
    for (LabelColumn column : COLUMNS) {
      type = type.add(column.columnName(), SqlCells.type(column));
    }
    // As in the files of the job, the elements of a list may be null.
    return type.asNullable();
  }

  InternalRow label(InternalRow row, int moveLimit) {
    positions.bind(input.asBatch(row));
    positions.forEachRow(
        (game, only) ->
            label
                .at(game, positions.piles(), positions.from(only), positions.to(only))
                .solve(moveLimit, Scrutiny.SOME_ROWS));
    Rejection rejection = positions.rejection(0);
    if (rejection != null) {
      throw SqlCells.failure("cannot label a row", rejection, "try_winner");
    }
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(UTF8String.fromString(label.game().variant()));
    cells.add(UTF8String.fromString(label.game().params()));
    cells.add(UnsafeArrayData.fromPrimitiveArray(label.piles()));
    COLUMNS.forEach(column -> cells.add(SqlCells.value(column, label)));
    return new GenericInternalRow(cells.toArray());
  }
}
