package dev.nimsum.format.text.json;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/** Puts the values of {@link JsonLineParser} into columns of the types of {@link JsonKinds}. */
final class JsonCells {
  private static final Pattern LOOKS_GROUPED = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

  private final StringBuilder text = new StringBuilder();

  void add(@Nullable Object value, Column column) {
    Leaf leaf = column.leaf();
    if (value == null) {
      leaf.addNull();
    } else if (leaf.holdsBytes() && leaf.maxRepetition() == 0) {
      boolean raw = column.type().getLogicalTypeAnnotation() instanceof StringLogicalTypeAnnotation;
      boolean bare = raw && (value instanceof String || value instanceof Double);
      leaf.add(leaf.store(bare ? value.toString() : toJson(value, raw)));
    } else if (value instanceof long[] list) {
      leaf.addList(list, 0, list.length);
    } else {
      column.add(value instanceof JsonText number ? Double.valueOf(number.text()) : value);
    }
  }

  String toJson(Object value, boolean raw) {
    text.setLength(0);
    append(value, raw);
    return text.toString();
  }

  /**
   * Raw text is read again as piles. JSON never groups thousands, so nothing in it may look as if
   * it did: a comma gets a space, and 1.000 another zero.
   */
  private void append(@Nullable Object value, boolean raw) {
    if (value instanceof long[] list) {
      text.append('[');
      for (int i = 0; i < list.length; i++) {
        separate(i, raw);
        text.append(list[i]);
      }
      text.append(']');
    } else if (value instanceof List<?> list) {
      text.append('[');
      for (int i = 0; i < list.size(); i++) {
        separate(i, raw);
        append(list.get(i), raw);
      }
      text.append(']');
    } else if (value instanceof Map<?, ?> object) {
      text.append('{');
      int i = 0;
      for (Map.Entry<?, ?> field : object.entrySet()) {
        separate(i++, raw);
        text.append(Scalars.toJson(field.getKey())).append(':');
        append(field.getValue(), raw);
      }
      text.append('}');
    } else {
      text.append(Scalars.toJson(value));
      if (raw
          && value instanceof JsonText number
          && LOOKS_GROUPED.matcher(number.text()).matches()) {
        text.append('0');
      }
    }
  }

  private void separate(int index, boolean raw) {
    if (index > 0) {
      text.append(raw ? ", " : ",");
    }
  }
}
