package dev.nimsum.read.sql;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns the rows that Spark SQL reads into batches. */
final class RowBatches implements Iterator<Batch> {
  private static final int BATCH_ROWS = 2048;
  private static final int BATCH_BYTES = 1 << 20;

  private final Iterator<InternalRow> rows;
  private final List<SqlValueWriter> writers;
  private final @Nullable String table;
  private final Schema schema;
  private final List<Column> columns;
  private final long[] positions = new long[BATCH_ROWS];
  private long rowsRead;
  private @Nullable InternalRow pending;

  /** Without a {@code table}, two more fields follow in each row: its file and its index there. */
  RowBatches(Iterator<InternalRow> rows, StructField[] fields, @Nullable String table) {
    this.rows = rows;
    this.table = table;
    writers = SqlValueWriter.ofAll(fields);
    schema = SqlValueWriter.schema(fields);
    columns = schema.newColumns();
  }

  @Override
  public boolean hasNext() {
    return peek() != null;
  }

  private @Nullable InternalRow peek() {
    if (pending == null && rows.hasNext()) {
      pending = rows.next();
    }
    return pending;
  }

  @Override
  public Batch next() {
    InternalRow row = peek();
    if (row == null) {
      throw new NoSuchElementException();
    }
    columns.forEach(Column::clear);
    int fileField = columns.size();
    UTF8String file = table == null ? row.getUTF8String(fileField).clone() : null;
    int count = 0;
    long bytes = 0;
    while (row != null
        && count < BATCH_ROWS
        && bytes < BATCH_BYTES
        && (file == null || file.equals(row.getUTF8String(fileField)))) {
      bytes = add(row);
      positions[count++] = file == null ? ++rowsRead : row.getLong(fileField + 1) + 1;
      pending = null;
      row = peek();
    }
    String source =
        file == null
            ? table + ", partition " + TaskContext.getPartitionId()
            : new Path(URI.create(file.toString())).toString();
    return new Batch(
        schema, columns, count, Origin.at(source, Origin.Unit.ROW, positions), Map.of());
  }

  /** Returns the bytes that the batch now holds. */
  private long add(InternalRow row) {
    long bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      writers.get(i).write(row, i, columns.get(i));
      for (Leaf leaf : columns.get(i).leaves()) {
        bytes += leaf.heapSize() + (long) leaf.size() * Long.BYTES;
      }
    }
    return bytes;
  }
}
