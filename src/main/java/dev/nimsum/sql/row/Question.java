package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** What is asked about each row. Equal questions have equal answers. */
public interface Question extends Serializable {
  String REJECT_REASON = "reject_reason";

  RowSource source();

  /** The cells of an answer. The last is {@link #REJECT_REASON}. */
  StructType cells();

  /** For the rows of one thread. It throws a row's {@link Rejection}, so no answer has a reason. */
  Function<InternalRow, @Nullable Object[]> answerer();

  /** The cells of a bad row, which has only its reason. */
  default InternalRow rejected(Rejection rejection) {
    InternalRow row = new GenericInternalRow(cells().size());
    row.update(row.numFields() - 1, UTF8String.fromString(rejection.code()));
    return row;
  }
}
