package dev.nimsum.sql.row;

import dev.nimsum.batch.Schema;
import dev.nimsum.position.FieldPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A column in Spark's rows, or a field of a struct in one.
 *
 * @param steps from the column down to it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record RowField(StructField[] steps, int[] places) {
  /** The one in this place of the rows' schema; null if it lies in JSON, where Spark cannot see. */
  public static @Nullable RowField of(StructField[] columns, Schema schema, int place) {
    FieldPath path =
        schema.isNested(place)
            ? FieldPath.follow(schema.names().get(place), schema, RowSource.NAME)
            : null;
    int[] places =
        path == null ? new int[] {place} : path.places().stream().mapToInt(i -> i).toArray();
    StructField[] steps = new StructField[places.length];
    for (int i = 0; i < places.length; i++) {
      if (i == 0) {
        steps[i] = columns[places[i]];
      } else if (steps[i - 1].dataType() instanceof StructType struct) {
        steps[i] = struct.fields()[places[i]];
      } else {
        return null;
      }
    }
    return path != null && path.rest() != null ? null : new RowField(steps, places);
  }

  String name() {
    return steps[steps.length - 1].name();
  }

  DataType type() {
    return steps[steps.length - 1].dataType();
  }

  @Nullable Object in(InternalRow row) {
    Object cell = row;
    for (int i = 0; i < places.length && cell != null; i++) {
      cell = ((InternalRow) cell).get(places[i], steps[i].dataType());
    }
    return cell;
  }
}
