package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A split with more columns than its file stores. */
record AddedColumns(Split inner, Schema schema, List<Values> added) implements Split {
  /** Makes the cells of one such column. */
  interface Values extends Serializable {
    Type type();

    /** The leaf still holds what was put there for the batch before. */
    void fill(Leaf leaf, Batch batch);
  }

  static Split to(Split split, List<Values> added, UnaryOperator<Schema> shared) {
    if (added.isEmpty()) {
      return split;
    }
    List<Type> fields = new ArrayList<>(split.schema().fields());
    added.forEach(values -> fields.add(values.type()));
    return new AddedColumns(split, shared.apply(new Schema(fields)), added);
  }

  @Override
  public String file() {
    return inner.file();
  }

  @Override
  public long bytes() {
    return inner.bytes();
  }

  @Override
  public boolean holdsRejects() {
    return inner.holdsRejects();
  }

  @Override
  public void forEachReject(Configuration configuration, ObjLongConsumer<RejectLine> action)
      throws IOException {
    inner.forEachReject(configuration, action);
  }

  @Override
  public Set<String> possibleCells(String line, int column) {
    return column < inner.schema().fields().size() ? inner.possibleCells(line, column) : Set.of();
  }

  @Override
  public Split narrowedTo(Set<String> columns) {
    return to(inner.narrowedTo(columns), added, UnaryOperator.identity());
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    BatchReader reader = inner.open(configuration);
    List<Column> more = added.stream().map(values -> new Column(values.type())).toList();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() throws IOException {
        Batch batch = reader.next();
        if (batch == null) {
          return null;
        }
        for (int i = 0; i < more.size(); i++) {
          added.get(i).fill(more.get(i).leaf(), batch);
        }
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.addAll(more);
        return new Batch(schema, columns, batch.rows(), batch.origin(), batch.unreadable());
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }
}
