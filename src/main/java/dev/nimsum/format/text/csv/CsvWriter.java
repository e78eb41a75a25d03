package dev.nimsum.format.text.csv;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.text.CellKind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes UTF-8 CSV that loses nothing: null is an empty cell and the empty string is {@code ""}.
 * Lists of numbers are separated by spaces, chosen lists of text by semicolons, and whatever else
 * is nested is JSON.
 *
 * <p>It prints bytes straight from the leaves. With univocity, which needs a string for each cell,
 * a job takes 1.26 times as long (docs/reference/performance.md, "Fast paths").
 */
public final class CsvWriter implements BatchWriter {
  private static final int WRITE_BYTES = 1 << 16;
  private static final String FORMULA_STARTS = "=+-@\t\r\n";
  private static final Pattern NUMBER = Pattern.compile("[+-]\\d++(\\.\\d++)?([eE][+-]?\\d++)?");

  private final OutputStream out;
  private final boolean spreadsheet;
  private final boolean[] semicolonList;
  private final TextBuilder text = new TextBuilder();
  private final TextBuilder joined = new TextBuilder();

  /**
   * @param semicolonLists the names of lists of text whose items never hold a semicolon
   * @param header false for a part that will be appended to another
   * @param spreadsheet whether to put a byte order mark before the header, and an apostrophe before
   *     each cell that a spreadsheet would run as a formula
   */
  public CsvWriter(
      OutputStream out,
      Schema schema,
      Set<String> semicolonLists,
      boolean header,
      boolean spreadsheet) {
    this.out = out;
    this.spreadsheet = spreadsheet;
    List<String> names = schema.names();
    semicolonList = new boolean[names.size()];
    for (int i = 0; i < names.size(); i++) {
      semicolonList[i] = semicolonLists.contains(names.get(i));
    }
    if (header) {
      text.append(spreadsheet ? "\ufeff" : "");
      for (int i = 0; i < names.size(); i++) {
        appendText(names.get(i));
        text.append(i + 1 < names.size() ? ',' : '\n');
      }
    }
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) throws IOException {
    Column[] array = columns.toArray(new Column[0]);
    CellKind[] kinds = CellKind.of(columns);
    for (int i = 0; i < count; i++) {
      for (int column = 0; column < array.length; column++) {
        appendCell(array[column], kinds[column], semicolonList[column], rows[i]);
        text.append(column + 1 < array.length ? ',' : '\n');
      }
      if (text.size() >= WRITE_BYTES) {
        flush();
      }
    }
  }

  @Override
  public void flush() throws IOException {
    out.write(text.bytes(), 0, text.size());
    text.clear();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }

  private void appendCell(Column column, CellKind kind, boolean joinable, int row) {
    Leaf leaf = column.leaf();
    if (!kind.isPlain(leaf, row)) {
      if (kind != CellKind.TEXT && kind != CellKind.INTEGER) {
        appendObject(column.get(row), joinable && kind == CellKind.TEXT_LIST);
      }
    } else if (kind == CellKind.TEXT) {
      int from = Leaf.offset(leaf.values()[row]);
      appendText(leaf.heap(), from, from + Leaf.length(leaf.values()[row]));
    } else if (kind == CellKind.TEXT_LIST && joinable) {
      appendJoined(leaf, row);
    } else if (kind != CellKind.TEXT_LIST && leaf.values()[leaf.start(row)] >= 0) {
      appendIntegers(leaf, row);
    } else {
      appendObject(column.get(row), false);
    }
  }

  private void appendIntegers(Leaf leaf, int row) {
    long[] values = leaf.values();
    int entry = leaf.start(row);
    text.appendNumber(values[entry]);
    for (int end = leaf.start(row + 1); ++entry < end; ) {
      text.append(' ');
      text.appendNumber(values[entry]);
    }
  }

  private void appendJoined(Leaf leaf, int row) {
    joined.clear();
    for (int entry = leaf.start(row); entry < leaf.start(row + 1); entry++) {
      joined.append(leaf, entry);
      joined.append(';');
    }
    appendText(joined.bytes(), 0, joined.size() - 1);
  }

  private void appendObject(@Nullable Object cell, boolean joinable) {
    if (cell instanceof List<?> list) {
      if (list.isEmpty()) {
        appendText(joinable ? "" : "[]");
      } else if (list.stream().allMatch(Number.class::isInstance)) {
        appendText(list.stream().map(CsvWriter::scalar).collect(Collectors.joining(" ")));
      } else {
        appendText(CellKind.toJson(list));
      }
    } else if (cell != null) {
      appendText(scalar(cell));
    }
  }

  private static String scalar(Object cell) {
    return cell instanceof Number number && Double.isFinite(number.doubleValue())
        ? CellKind.toJson(cell)
        : Scalars.toText(cell);
  }

  private void appendText(String cell) {
    byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
    appendText(bytes, 0, bytes.length);
  }

  private void appendText(byte[] cell, int from, int to) {
    boolean formula = spreadsheet && isFormula(cell, from, to);
    if (!formula && !needsQuotes(cell, from, to)) {
      text.append(cell, from, to);
      return;
    }
    text.append('"');
    if (formula) {
      text.append('\'');
    }
    int copied = from;
    for (int at = from; at < to; at++) {
      if (cell[at] == '"') {
        text.append(cell, copied, at + 1);
        copied = at; // So the quote is copied a second time.
      }
    }
    text.append(cell, copied, to);
    text.append('"');
  }

  private static boolean needsQuotes(byte[] cell, int from, int to) {
    for (int at = from; at < to; at++) {
      byte character = cell[at];
      if (character == ',' || character == '"' || character == '\n' || character == '\r') {
        return true;
      }
    }
    return from == to;
  }

  private static boolean isFormula(byte[] cell, int from, int to) {
    int first = from;
    while (first < to && cell[first] == ' ') {
      first++;
    }
    return first < to
        && FORMULA_STARTS.indexOf(cell[first]) >= 0
        && !NUMBER.matcher(new String(cell, first, to - first, StandardCharsets.UTF_8)).matches();
  }
}
