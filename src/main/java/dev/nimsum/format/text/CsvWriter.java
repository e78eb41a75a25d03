package dev.nimsum.format.text;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes UTF-8 CSV that loses nothing: null is an empty cell and the empty string is {@code ""}.
 * Lists of numbers are separated by spaces, {@code moves} by semicolons, and whatever else is
 * nested is JSON.
 */
public final class CsvWriter extends LineWriter {
  private static final String FORMULA_STARTS = "=+-@\t\r\n";
  private static final Pattern NUMBER = Pattern.compile("[+-]\\d++(\\.\\d++)?([eE][+-]?\\d++)?");

  private final boolean spreadsheet;
  private final int movesColumn;
  private final TextBuilder joined = new TextBuilder();

  /**
   * @param header false for a part that will be appended to another
   * @param spreadsheet whether to put a byte order mark before the header, and an apostrophe before
   *     each cell that a spreadsheet would run as a formula
   */
  public CsvWriter(OutputStream out, Schema schema, boolean header, boolean spreadsheet) {
    super(out);
    this.spreadsheet = spreadsheet;
    List<String> names = schema.names();
    movesColumn = names.indexOf("moves");
    if (header) {
      text.append(spreadsheet ? "\ufeff" : "");
      for (int i = 0; i < names.size(); i++) {
        appendText(names.get(i));
        text.append(i + 1 < names.size() ? ',' : '\n');
      }
    }
  }

  @Override
  void appendRow(Column[] columns, CellKind[] shapes, int row) {
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        text.append(',');
      }
      appendCell(columns[i], shapes[i], i == movesColumn, row);
    }
  }

  private void appendCell(Column column, CellKind shape, boolean isMoves, int row) {
    Leaf leaf = column.leaf();
    if (!shape.isPlain(leaf, row)) {
      if (shape != CellKind.TEXT && shape != CellKind.INTEGER) {
        appendObject(column.get(row), isMoves && shape == CellKind.TEXT_LIST);
      }
    } else if (shape == CellKind.TEXT) {
      int from = Leaf.offset(leaf.values()[row]);
      appendText(leaf.heap(), from, from + Leaf.length(leaf.values()[row]));
    } else if (shape == CellKind.TEXT_LIST && isMoves) {
      appendMoves(leaf, row);
    } else if (shape != CellKind.TEXT_LIST && leaf.values()[leaf.start(row)] >= 0) {
      appendIntegers(leaf, row, ' ');
    } else {
      appendObject(column.get(row), false);
    }
  }

  private void appendMoves(Leaf leaf, int row) {
    joined.clear();
    for (int entry = leaf.start(row); entry < leaf.start(row + 1); entry++) {
      joined.append(leaf, entry);
      joined.append(';');
    }
    appendText(joined.bytes(), 0, joined.size() - 1);
  }

  private void appendObject(@Nullable Object cell, boolean isMoves) {
    if (cell instanceof List<?> list) {
      if (list.isEmpty()) {
        appendText(isMoves ? "" : "[]");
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
