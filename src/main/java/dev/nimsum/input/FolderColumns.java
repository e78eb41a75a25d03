package dev.nimsum.input;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A split with more columns, from the names of its folders. They stay text: 0.70 is not 0.7. */
record FolderColumns(Split inner, Schema schema, Map<String, @Nullable String> values)
    implements Split {

  static Split add(Split split, InputFile file, UnaryOperator<Schema> shared) {
    Map<String, @Nullable String> values = notIn(split.schema(), file);
    if (values.isEmpty()) {
      return split;
    }
    List<Type> fields = new ArrayList<>(split.schema().fields());
    values.keySet().forEach(name -> fields.add(ColumnTypes.text(name)));
    return new FolderColumns(split, shared.apply(new Schema(fields)), values);
  }

  /** A column of the file itself wins over a folder of the same name. */
  static Map<String, @Nullable String> notIn(Schema schema, InputFile file) {
    Map<String, @Nullable String> values = new LinkedHashMap<>(file.folderColumns());
    values.keySet().removeIf(name -> schema.names().stream().anyMatch(name::equalsIgnoreCase));
    return values;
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
  public BatchReader open(Configuration configuration) throws IOException {
    BatchReader reader = inner.open(configuration);
    List<Column> added =
        values.keySet().stream().map(name -> new Column(ColumnTypes.text(name))).toList();
    return new BatchReader() {
      @Override
      public @Nullable Batch next() throws IOException {
        Batch batch = reader.next();
        if (batch == null) {
          return null;
        }
        added.forEach(column -> fill(column.leaf(), values.get(column.name()), batch.rows()));
        List<Column> columns = new ArrayList<>(batch.columns());
        columns.addAll(added);
        return new Batch(schema, columns, batch.rows(), batch.origin(), batch.unreadable());
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  private static void fill(Leaf leaf, @Nullable String value, int rows) {
    if (leaf.rows() == rows) {
      return;
    }
    leaf.clear();
    long reference = value == null ? 0 : leaf.store(value);
    for (int row = 0; row < rows; row++) {
      leaf.add(0, value == null ? 0 : 1, reference);
    }
  }
}
