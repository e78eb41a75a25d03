package dev.nimsum.job;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Conversion;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnFinder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/**
 * The keys of {@code --sum-by} as plain objects that a shuffle can hash: a leaf's slot, or its
 * bytes as a string of one character each. They keep their column's type, whatever it is.
 */
final class SumKeys {
  /** Stands for a null or empty key. */
  static final Object MISSING = false;

  private static final Set<PrimitiveTypeName> FLOATS =
      Set.of(PrimitiveTypeName.FLOAT, PrimitiveTypeName.DOUBLE);

  private final Map<Integer, Object> ofMalformedRows = new HashMap<>();
  private final Pattern jsonMember;
  private final String name;
  private final Type type;
  private Leaf leaf;

  SumKeys(String name, Type type) {
    this.name = name;
    this.type = type;
    jsonMember = Pattern.compile("(?i)\"" + Pattern.quote(name) + "\"\\s*:\\s*(\"[^\"]*\"|[^,}]*)");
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
    if (ColumnTypes.isText(type) && types.stream().anyMatch(SumKeys::hasDecimals)) {
      throw new UsageException(
          "the files give --sum-by "
              + Rejection.quote(name)
              + " different types, so that 1 and 1.0 would be two keys. Store it as one type");
    }
    return type;
  }

  private static boolean hasDecimals(Type type) {
    return type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation
        || (type.isPrimitive() && FLOATS.contains(type.asPrimitiveType().getPrimitiveTypeName()));
  }

  private static int place(Schema schema, String source, String name) {
    return new ColumnFinder(schema, source).named(name, "--sum-by");
  }

  void bind(Batch batch) {
    int place = place(batch.schema(), batch.origin().source(), name);
    Column column = batch.columns().get(place);
    leaf = new Conversion(column.type(), type).apply(column, batch.rows()).leaf();
    ofMalformedRows.clear();
    batch
        .unreadable()
        .forEach(
            (row, raw) ->
                ofMalformedRows.put(
                    row, fromText(rawKey(raw.text(), place, batch.columns().size()))));
  }

  /** A row that has no cells still spoils its key, so the key is sought in the row's text. */
  private String rawKey(String row, int place, int columns) {
    if (row.stripLeading().startsWith("{")) {
      Matcher member = jsonMember.matcher(row);
      return member.find() ? member.group(1) : "";
    }
    String[] cells = row.split("[,;\t|]", -1);
    int at = place == columns - 1 ? cells.length - 1 : place;
    return at < cells.length ? cells[at] : "";
  }

  private Object fromText(String raw) {
    String key = raw.strip().replace("\"", "");
    if (ColumnTypes.isInteger(type) && key.matches("-?\\d{1,18}")) {
      return Long.valueOf(key);
    }
    return ColumnTypes.isText(type) && !key.isEmpty()
        ? new String(key.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1)
        : MISSING;
  }

  Object read(int row) {
    long slot = leaf.values()[row];
    if (!leaf.isPresent(row) || (leaf.holdsBytes() && Leaf.length(slot) == 0)) {
      return ofMalformedRows.getOrDefault(row, MISSING);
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
