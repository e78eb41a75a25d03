package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;

/** Shows one row of Spark SQL as a batch, so that a function can read it just as a job does. */
public final class SingleRow {
  private final List<Shredder> shredders;
  private final Batch batch;

  public SingleRow(StructField[] fields, String source) {
    shredders =
        Arrays.stream(fields).map(field -> Shredder.of(field.name(), field.dataType())).toList();
    Schema schema = new Schema(shredders.stream().map(Shredder::type).toList());
    Origin origin = Origin.consecutive(source, Origin.Unit.ROW, 1);
    batch = new Batch(schema, schema.newColumns(), 1, origin, Map.of());
  }

  public Schema schema() {
    return batch.schema();
  }

  /** The batch is good until the next call. */
  public Batch asBatch(InternalRow row) {
    for (int i = 0; i < shredders.size(); i++) {
      Column column = batch.columns().get(i);
      column.clear();
      shredders.get(i).write(row, i, column.leaves(), 0, Shredder.Levels.TOP);
    }
    return batch;
  }
}
