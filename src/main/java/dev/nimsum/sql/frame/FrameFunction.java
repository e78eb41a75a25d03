package dev.nimsum.sql.frame;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Wording;
import dev.nimsum.sql.row.QueryFailure;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The one call that gives a DataFrame's row all its new cells, from a struct of those it needs.
 *
 * @param advice how a bad row could pass, or null if it does
 */
record FrameFunction(String name, Question question, Wording wording, @Nullable String advice)
    implements RowFunction {
  @Override
  public DataType resultType() {
    // As in the files of the job, the elements of a list may be null.
    return question.cells().asNullable();
  }

  @Override
  public Object result(@Nullable Object[] cells) {
    return new GenericInternalRow(cells);
  }

  @Override
  public Object result(InternalRow row, Rejection rejection) {
    if (advice == null) {
      return question.rejected(rejection);
    }
    String place = "cannot %s the row with %s".formatted(name, question.source().show(row));
    throw QueryFailure.of(place, rejection, wording, advice);
  }
}
