package dev.nimsum.format.text.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.CellKind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object a line, with every column in it, null or not. */
public final class JsonLinesWriter implements BatchWriter {
  private final JsonGenerator json;
  private final SerializedString[] keys;

  public JsonLinesWriter(OutputStream out, Schema schema) throws IOException {
    json = JsonText.FACTORY.createGenerator(out).setRootValueSeparator(null);
    keys = schema.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
  }

  /** One row as JSON on one line: an object of its cells, or its raw text if it is unreadable. */
  public static String row(Batch batch, int row) {
    Batch.Unreadable unreadable = batch.unreadable().get(row);
    if (unreadable != null) {
      return Scalars.toJson(unreadable.text());
    }
    StringJoiner object = new StringJoiner(",", "{", "}");
    for (Column column : batch.columns().subList(0, batch.schema().own())) {
      object.add(Scalars.toJson(column.name()) + ":" + oneLine(column.get(row)));
    }
    return object.toString();
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) throws IOException {
    CellKind[] kinds = CellKind.of(columns);
    for (int i = 0; i < count; i++) {
      json.writeStartObject();
      for (int column = 0; column < keys.length; column++) {
        json.writeFieldName(keys[column]);
        writeCell(columns.get(column), kinds[column], rows[i]);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }

  private void writeCell(Column column, CellKind kind, int row) throws IOException {
    Leaf leaf = column.leaf();
    int first = leaf.start(row);
    if (!kind.isPlain(leaf, row)) {
      if (kind == CellKind.TEXT || kind == CellKind.INTEGER) {
        json.writeNull();
      } else {
        json.writeRawValue(oneLine(column.get(row)));
      }
    } else if (kind == CellKind.TEXT) {
      writeText(leaf, row);
    } else if (kind == CellKind.INTEGER) {
      json.writeNumber(leaf.values()[row]);
    } else if (kind == CellKind.INTEGER_LIST) {
      json.writeArray(leaf.values(), first, leaf.start(row + 1) - first);
    } else {
      json.writeStartArray();
      for (int entry = first; entry < leaf.start(row + 1); entry++) {
        writeText(leaf, entry);
      }
      json.writeEndArray();
    }
  }

  private void writeText(Leaf leaf, int entry) throws IOException {
    int from = Leaf.offset(leaf.values()[entry]);
    int length = Leaf.length(leaf.values()[entry]);
    if (ByteSearch.isAscii(leaf.heap(), from, from + length)) {
      json.writeUTF8String(leaf.heap(), from, length);
    } else {
      // The bytes may be no UTF-8 at all. Given a string, Jackson would write emoji as escapes.
      byte[] valid = leaf.text(entry).getBytes(StandardCharsets.UTF_8);
      json.writeUTF8String(valid, 0, valid.length);
    }
  }

  /** A JSON column may be indented over several lines; inside its strings, breaks are escaped. */
  private static String oneLine(@Nullable Object cell) {
    return CellKind.toJson(cell).replace('\n', ' ').replace('\r', ' ');
  }
}
