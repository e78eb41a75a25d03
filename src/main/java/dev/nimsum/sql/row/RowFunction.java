package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A question whose answer is one value of SQL. Equal functions have equal results. */
public interface RowFunction extends Serializable {
  String name();

  Question question();

  DataType resultType();

  /** The result for a good row. */
  @Nullable Object result(@Nullable Object[] cells);

  /** The result for a bad row, unless it throws a {@link QueryFailure}. */
  @Nullable Object result(InternalRow row, Rejection rejection);

  /** How errors spell the settings. */
  Wording wording();
}
