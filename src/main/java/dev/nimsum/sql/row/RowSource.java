package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.sql.SingleRow;
import java.io.Serializable;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * The rows that a function is given, and where their positions are.
 *
 * @param columns the function's arguments, under the names by which the choices find them
 */
public record RowSource(StructType columns, ColumnChoices choices, SharedRules rules)
    implements Serializable {
  /** What messages call the rows. */
  public static final String NAME = "the DataFrame";

  SingleRow asBatches() {
    return new SingleRow(columns.fields(), NAME);
  }

  /** A row's cells for a message, so that the user can find it. */
  public String show(InternalRow row) {
    return asBatches().asBatch(row).columns().stream()
        .map(column -> column.name() + " " + Rejection.quote(CellText.text(column, 0)))
        .collect(Collectors.joining(", "));
  }
}
