package dev.nimsum.read.table;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.SqlValueWriter;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A table's columns, in the very types that they have when Spark SQL reads them. */
record TableSchema(StructType fields, Schema schema) {
  TableSchema(SparkSession session, StructType fields) {
    this(fields, SqlValueWriter.schema(fields.fields()));
    boolean pads =
        session.sessionState().conf().readSideCharPadding()
            && !session.sessionState().conf().charVarcharAsString();
    for (StructField field : fields.fields()) {
      NeedsSql.unless(
          !SqlSelection.holdsChars(field) || (pads && SqlSelection.width(field) > 0),
          "Spark SQL decides how the column %s is padded",
          Rejection.quote(field.name()));
    }
  }

  /** To how many characters a column's texts are filled up with spaces. */
  int width(int place) {
    return SqlSelection.width(fields.fields()[place]);
  }

  /** A column with one row. */
  Column cell(int place, @Nullable Object value) {
    Object padded =
        value instanceof UTF8String text ? ValueChange.padded(text, width(place)) : value;
    return new SingleRow(new StructField[] {fields.fields()[place]}, "")
        .asBatch(new GenericInternalRow(new Object[] {padded}))
        .columns()
        .get(0);
  }

  /** Whether rows with these values, by the places of their columns, may be selected. */
  boolean maySelect(Selection selection, Map<Integer, @Nullable Object> values) {
    List<Column> cells =
        values.keySet().stream()
            // Of columns that differ only in letter case, a selection means the first.
            .filter(place -> schema.placeOf(schema.fields().get(place).getName()) == place)
            .map(place -> cell(place, values.get(place)))
            .toList();
    Schema known = new Schema(cells.stream().map(Column::type).toList());
    Batch row = new Batch(known, cells, 1, Origin.consecutive("", Origin.Unit.ROW, 1), Map.of());
    return new RowFilter(selection.on(column -> known.placeOf(column) >= 0)).select(row).rows() > 0;
  }
}
