package dev.nimsum.sql.row;

import dev.nimsum.label.LabelColumn;
import dev.nimsum.play.Label;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Label columns as Spark holds types and values inside a query. */
final class SqlCells {
  private static final UTF8String FIRST = UTF8String.fromString(Label.winner(true));
  private static final UTF8String SECOND = UTF8String.fromString(Label.winner(false));

  private SqlCells() {}

  static UTF8String winner(Label label) {
    return label.firstWins() ? FIRST : SECOND;
  }

  static DataType type(LabelColumn column) {
    return switch (column.type()) {
      case TEXT -> DataTypes.StringType;
      case NUMBER -> DataTypes.LongType;
      case FLAG -> DataTypes.BooleanType;
      case TEXT_LIST -> DataTypes.createArrayType(DataTypes.StringType, false);
      case MOVE_RECORDS ->
          DataType.fromDDL("array<struct<move: string, piles: array<bigint>, wins: boolean>>");
    };
  }

  static @Nullable Object internal(@Nullable Object cell) {
    if (cell instanceof List<?> list) {
      return new GenericArrayData(list.stream().map(SqlCells::internal).toArray());
    }
    if (cell instanceof Map<?, ?> fields) {
      return new GenericInternalRow(fields.values().stream().map(SqlCells::internal).toArray());
    }
    return cell instanceof String text ? UTF8String.fromString(text) : cell;
  }
}
