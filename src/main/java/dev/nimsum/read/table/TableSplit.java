package dev.nimsum.read.table;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.read.RowGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A row group with the columns of its table.
 *
 * @param stored has the columns that are read, under the table's names
 * @param source the table and the file, as messages name them
 */
record TableSplit(
    RowGroup stored, FileOpener opener, Schema schema, List<ColumnSource> columns, String source)
    implements Split {
  @Override
  public String file() {
    return stored.file();
  }

  @Override
  public long bytes() {
    return stored.bytes();
  }

  @Override
  public Split narrowedTo(Set<String> needed) {
    List<String> names = schema.names();
    List<Integer> kept =
        IntStream.range(0, names.size())
            .filter(i -> needed.contains(names.get(i)))
            .boxed()
            .toList();
    return kept.isEmpty()
        ? this
        : new TableSplit(
            stored.narrowedTo(needed),
            opener,
            new Schema(kept.stream().map(schema.fields()::get).toList()),
            kept.stream().map(columns::get).toList(),
            source);
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    BatchReader reader = stored.open(opener.open(configuration));
    int[] places = schema.names().stream().mapToInt(stored.schema().names()::indexOf).toArray();
    List<Column> own = schema.newColumns();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() throws IOException {
        Batch batch = reader.next();
        if (batch == null) {
          return null;
        }
        List<Column> cells = new ArrayList<>(own);
        for (int i = 0; i < places.length; i++) {
          if (columns.get(i) instanceof ColumnSource.Constant constant) {
            constant.fill(own.get(i), batch.rows());
          } else if (columns.get(i) instanceof ColumnSource.Rebuilt rebuilt) {
            rebuilt.fill(own.get(i), batch.columns().get(places[i]));
          } else {
            cells.set(i, batch.columns().get(places[i]));
          }
        }
        Origin origin = Origin.consecutive(source, Origin.Unit.ROW, batch.origin().first());
        return new Batch(schema, cells, batch.rows(), origin, batch.unreadable());
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
