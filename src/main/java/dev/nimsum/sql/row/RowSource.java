package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.sql.SingleRow;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * The rows that a function is given, and where their positions are.
 *
 * @param columns the function's arguments, under the names by which the choices find them
 * @param others the names of further columns or fields that are read
 */
public record RowSource(
    StructType columns, ColumnChoices choices, List<String> others, SharedRules rules)
    implements Serializable {
  /** What messages call the rows. */
  public static final String NAME = "the Dataset";

  /** Makes columns of the fields that are named. */
  public FieldReader fields() {
    return new FieldReader(Stream.concat(choices.names().stream(), others.stream()).toList());
  }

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
