package dev.nimsum.job;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Conversion;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnFinder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.Type;

/**
 * The keys of {@code --sum-by} as plain objects that a shuffle can hash: a leaf's slot, or its
 * bytes as a string of one character each. They keep their column's type, whatever it is.
 */
final class SumKeys {
  /** Stands for a null or empty key. */
  static final Object MISSING = false;

  private final String name;
  private final Type type;
  private Leaf leaf;

  SumKeys(String name, Type type) {
    this.name = name;
    this.type = type;
    leaf = new Column(type).leaf();
  }

  /** The type that holds the keys of all files. */
  static Type type(Map<Schema, String> inputs, String name) {
    List<Type> types = new ArrayList<>();
    inputs.forEach((schema, source) -> types.add(schema.fields().get(place(schema, source, name))));
    Type type = CommonType.of(types.get(0).getName(), types, false);
    if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
      throw new UsageException(
          "--sum-by " + Rejection.quote(name) + " is a list or a struct; expected a plain column");
    }
    return type;
  }

  private static int place(Schema schema, String source, String name) {
    return new ColumnFinder(schema, source).named(name, "--sum-by");
  }

  void bind(Batch batch) {
    Column column = batch.columns().get(place(batch.schema(), batch.origin().source(), name));
    leaf = new Conversion(column.type(), type).apply(column, batch.rows()).leaf();
  }

  Object read(int row) {
    long slot = leaf.values()[row];
    if (!leaf.isPresent(row) || (leaf.holdsBytes() && Leaf.length(slot) == 0)) {
      return MISSING;
    }
    return leaf.holdsBytes()
        ? new String(leaf.heap(), Leaf.offset(slot), Leaf.length(slot), StandardCharsets.ISO_8859_1)
        : slot;
  }

  static void write(Object key, Leaf target) {
    if (key instanceof String text) {
      byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
      target.add(target.store(bytes, 0, bytes.length));
    } else {
      target.add((Long) key);
    }
  }
}
