package dev.nimsum.read.sql;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;

/** Shows one row of Spark SQL as a batch, so that a function can read it just as a job does. */
public final class SingleRow {
  private final List<SqlValueWriter> writers;
  private final Batch batch;

  public SingleRow(StructField[] fields, String source) {
    writers = SqlValueWriter.ofAll(fields);
    Schema schema = SqlValueWriter.schema(fields);
    Origin origin = Origin.consecutive(source, Origin.Unit.ROW, 0);
    batch = new Batch(schema, schema.newColumns(), 1, origin, Map.of());
  }

  public Schema schema() {
    return batch.schema();
  }

  /** The batch is good until the next call. */
  public Batch asBatch(InternalRow row) {
    for (int i = 0; i < writers.size(); i++) {
      Column column = batch.columns().get(i);
      column.clear();
      writers.get(i).write(row, i, column);
    }
    return batch;
  }
}
