package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.sql.PositionFunction.Form;
import dev.nimsum.sql.row.QueryFailure;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A function whose arguments' types are known. Its {@link Form} says what it makes of a row. */
record PositionCall(PositionFunction function, Question question) implements RowFunction {
  @Override
  public String name() {
    return function.name();
  }

  @Override
  public DataType resultType() {
    return switch (function.form()) {
      case STRICT, LENIENT -> question.cells().fields()[0].dataType();
      case REASON -> DataTypes.StringType;
      case STRUCT -> question.cells();
    };
  }

  @Override
  public @Nullable Object result(@Nullable Object[] cells) {
    return switch (function.form()) {
      case STRICT, LENIENT -> cells[0];
      case REASON -> null;
      case STRUCT -> new GenericInternalRow(cells);
    };
  }

  @Override
  public @Nullable Object result(InternalRow row, Rejection rejection) {
    if (function.form() == Form.STRICT
        && !row.isNullAt(0)
        && !row.isNullAt(question.source().columns().fieldIndex("piles"))) {
      throw QueryFailure.of(
          "nimsum.%s(%s, ...)".formatted(name(), Rejection.quote(row.getString(0))),
          rejection,
          wording(),
          "nimsum.try_%s gives null for such a row.".formatted(name()));
    }
    return switch (function.form()) {
      case STRICT, LENIENT -> null;
      case REASON -> UTF8String.fromString(rejection.code());
      case STRUCT -> question.rejected(rejection);
    };
  }

  @Override
  public Wording wording() {
    return function.options().wording();
  }
}
