package dev.nimsum.sql.row;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Label;
import dev.nimsum.solve.Scrutiny;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Asks for label columns.
 *
 * @param echo which parts of the position come before them, as they were understood
 */
public record LabelQuestion(RowSource source, Echo echo, List<LabelColumn> columns, int maxMoves)
    implements Question {
  /** The first so many of {@code variant}, {@code params} and {@code piles}. */
  public enum Echo {
    NOTHING(0),
    GAME(2),
    GAME_AND_PILES(3);

    private final int cells;

    Echo(int cells) {
      this.cells = cells;
    }
  }

  private static final StructType POSITION =
      StructType.fromDDL("variant string, params string, piles array<bigint>");

  @Override
  public StructType cells() {
    StructType cells = new StructType(Arrays.copyOf(POSITION.fields(), echo.cells));
    for (LabelColumn column : columns) {
      cells = cells.add(column.columnName(), SqlCells.type(column));
    }
    return cells.add(REJECT_REASON, DataTypes.StringType);
  }

  @Override
  public Function<InternalRow, @Nullable Object[]> answerer() {
    // Straight from the value, these two cost a fraction of what a boxed cell does.
    int winner = columns.indexOf(LabelColumn.WINNER);
    int grundy = columns.indexOf(LabelColumn.GRUNDY);
    List<LabelColumn> others = columns.stream().filter(column -> !column.needsOnlyValue()).toList();
    BatchOfOne kernel = new BatchOfOne(others, Scrutiny.SOME_ROWS, maxMoves, grundy >= 0);
    RowKernel rows = new RowKernel(source, kernel);
    int first = echo.cells;
    int count = columns.size();
    Label valueAlone = new Label();
    return row -> {
      RowGame game = rows.solve(row);
      Label label = valueAlone.withValue(rows.value(), game.hasGrundy);
      @Nullable Object[] cells = new Object[first + count + 1];
      if (echo != Echo.NOTHING) {
        cells[0] = game.variant();
        cells[1] = game.params();
      }
      if (echo == Echo.GAME_AND_PILES && !game.game.form().isBoards()) {
        cells[2] = UnsafeArrayData.fromPrimitiveArray(rows.label().piles());
      }
      for (int i = 0, other = 0; i < count; i++) {
        cells[first + i] =
            i == winner
                ? SqlCells.winner(label)
                : i == grundy ? label.grundy() : SqlCells.internal(kernel.cell(other++));
      }
      return cells;
    };
  }
}
