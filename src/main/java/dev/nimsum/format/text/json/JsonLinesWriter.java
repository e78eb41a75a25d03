package dev.nimsum.format.text.json;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.text.CellKind;
import dev.nimsum.format.text.LineWriter;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object a line, with every column in it, null or not. */
public final class JsonLinesWriter extends LineWriter {
  private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);

  private final byte[][] keys;

  public JsonLinesWriter(OutputStream out, Schema schema) {
    super(out);
    List<String> names = schema.names();
    keys = new byte[names.size()][];
    for (int i = 0; i < keys.length; i++) {
      String key = (i == 0 ? "" : ",") + Scalars.toJson(names.get(i)) + ":";
      keys[i] = key.getBytes(StandardCharsets.UTF_8);
    }
  }

  /** One row as JSON on one line: an object of its cells, or its raw text if it is unreadable. */
  public static String row(Batch batch, int row) {
    Batch.Unreadable unreadable = batch.unreadable().get(row);
    if (unreadable != null) {
      return Scalars.toJson(unreadable.text());
    }
    StringJoiner object = new StringJoiner(",", "{", "}");
    for (Column column : batch.columns()) {
      object.add(Scalars.toJson(column.name()) + ":" + oneLine(column.get(row)));
    }
    return object.toString();
  }

  @Override
  protected void appendRow(Column[] columns, CellKind[] kinds, int row) {
    text.append('{');
    for (int i = 0; i < columns.length; i++) {
      text.append(keys[i], 0, keys[i].length);
      appendCell(columns[i], kinds[i], row);
    }
    text.append('}');
  }

  private void appendCell(Column column, CellKind kind, int row) {
    Leaf leaf = column.leaf();
    if (!kind.isPlain(leaf, row)) {
      if (kind == CellKind.TEXT || kind == CellKind.INTEGER) {
        text.append(NULL, 0, NULL.length);
      } else {
        text.append(oneLine(column.get(row)));
      }
    } else if (kind == CellKind.TEXT) {
      appendString(leaf, row);
    } else if (kind == CellKind.INTEGER) {
      text.appendNumber(leaf.values()[row]);
    } else if (kind == CellKind.INTEGER_LIST) {
      text.append('[');
      appendIntegers(leaf, row, ',');
      text.append(']');
    } else {
      for (int entry = leaf.start(row); entry < leaf.start(row + 1); entry++) {
        text.append(entry == leaf.start(row) ? '[' : ',');
        appendString(leaf, entry);
      }
      text.append(']');
    }
  }

  private void appendString(Leaf leaf, int entry) {
    byte[] heap = leaf.heap();
    int from = Leaf.offset(leaf.values()[entry]);
    int to = from + Leaf.length(leaf.values()[entry]);
    for (int at = from; at < to; at++) {
      // Bytes past ASCII are negative, and may be no UTF-8 at all.
      if (heap[at] < ' ' || heap[at] == '"' || heap[at] == '\\') {
        text.append(Scalars.toJson(leaf.text(entry)));
        return;
      }
    }
    text.append('"');
    text.append(heap, from, to);
    text.append('"');
  }

  /** A JSON column may be indented over several lines; inside its strings, breaks are escaped. */
  private static String oneLine(@Nullable Object cell) {
    return CellKind.toJson(cell).replace('\n', ' ').replace('\r', ' ');
  }
}
