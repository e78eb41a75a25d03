package dev.nimsum.format.text.csv;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.RowParser;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts RFC 4180 rows into cells, in place. Spaces may surround a quoted cell, and a quote inside an
 * unquoted cell is text. A row whose quotes do not add up ends with its first line, so that one
 * stray quote cannot swallow the rows after it.
 */
public final class CsvParser implements RowParser {
  public static final String UNCLOSED_QUOTE =
      "a quoted cell is never closed; close it, and double each quote inside it";

  private static final byte QUOTE = '"';
  private static final long NULL = -1;

  private final byte newline;
  private final byte delimiter;
  private final int width;

  private byte[] text = {};
  private long[] cells = new long[16];
  private int count;
  private int filled;
  private int lines;
  private boolean doubledQuotes;
  private @Nullable String problem;

  CsvParser(CsvDialect dialect) {
    newline = dialect.newline();
    delimiter = dialect.delimiter();
    width = dialect.width();
  }

  @Override
  public int parse(byte[] bytes, int from, int limit, boolean last) {
    text = bytes;
    count = 0;
    filled = 0;
    lines = 1;
    doubledQuotes = false;
    problem = null;
    int at = from;
    while (true) {
      int start = at;
      while (at < limit && bytes[at] == ' ' && delimiter != ' ') {
        at++;
      }
      if (at < limit && bytes[at] == QUOTE) {
        start = at + 1;
        int end = closingQuote(start, limit);
        at = afterPadding(Math.min(end + 1, limit), limit);
        if (at == limit && !last) {
          return INCOMPLETE;
        }
        if (end == limit || (at < limit && bytes[at] != delimiter && bytes[at] != newline)) {
          return firstLineOnly(from, limit, last, end == limit || lines > 1);
        }
        addCell(start, end, true);
      } else {
        at = ByteSearch.find(bytes, at, limit, delimiter, newline);
        if (at == limit && !last) {
          return INCOMPLETE;
        }
        int end = at;
        while (end > start && bytes[end - 1] == '\r') {
          end--;
        }
        addCell(start, end, false);
      }
      if (filled > width && lines > 1) {
        return firstLineOnly(from, limit, last, true);
      }
      if (at == limit || bytes[at++] == newline) {
        problem = filled > width ? tooManyFields() : null;
        return at;
      }
    }
  }

  private int closingQuote(int from, int limit) {
    int at = ByteSearch.find(text, from, limit, QUOTE, newline);
    while (at < limit) {
      if (text[at] == newline) {
        lines++;
      } else if (at + 1 < limit && text[at + 1] == QUOTE) {
        doubledQuotes = true;
        at++;
      } else {
        break;
      }
      at = ByteSearch.find(text, at + 1, limit, QUOTE, newline);
    }
    return at;
  }

  private int afterPadding(int from, int limit) {
    int at = from;
    while (at < limit
        && text[at] != delimiter
        && text[at] != newline
        && (text[at] == ' ' || text[at] == '\r')) {
      at++;
    }
    return at;
  }

  private void addCell(int start, int end, boolean quoted) {
    if (count < width) {
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count);
      }
      cells[count] = start == end && !quoted ? NULL : Leaf.reference(start, end - start);
    }
    count++;
    // Alone on its line, "" is how writers keep an empty cell from passing for a blank row.
    if (!ByteSearch.isBlank(text, start, end) || (quoted && width == 1 && count == 1)) {
      filled = count;
    }
  }

  private int firstLineOnly(int from, int limit, boolean last, boolean unclosed) {
    int end = ByteSearch.find(text, from, limit, newline);
    if (end == limit && !last) {
      return INCOMPLETE;
    }
    lines = 1;
    problem =
        unclosed
            ? UNCLOSED_QUOTE
            : "text follows the closing quote of field "
                + (count + 1)
                + "; write a quote inside a quoted cell as \"\", not as \" or \\\"";
    return Math.min(end + 1, limit);
  }

  private String tooManyFields() {
    return "the row has "
        + filled
        + " fields, but the file has "
        + width
        + (width == 1 ? " column" : " columns")
        + "; put quotes around a cell that holds '"
        + (delimiter == '\t' ? "\\t" : String.valueOf((char) delimiter))
        + "', as in \"1,2,3\", or give every column a name";
  }

  @Override
  public int lines() {
    return lines;
  }

  @Override
  public boolean isBlank() {
    return filled == 0 && problem == null;
  }

  @Override
  public @Nullable String problem() {
    return problem;
  }

  /** The number of cells, with any empty ones at the end. */
  public int count() {
    return count;
  }

  /** The cells up to the last that is not blank. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < Math.min(filled, width); i++) {
      long cell = cells[i] == NULL ? 0 : cells[i];
      String raw = new String(text, Leaf.offset(cell), Leaf.length(cell), StandardCharsets.UTF_8);
      texts.add(isQuoted(cell) ? raw.replace("\"\"", "\"") : raw);
    }
    return texts;
  }

  @Override
  public void addTo(Column[] columns) {
    for (int i = 0; i < columns.length; i++) {
      Leaf leaf = columns[i].leaf();
      if (i >= count || cells[i] == NULL) {
        leaf.addNull();
      } else {
        leaf.add(doubledQuotes && isQuoted(cells[i]) ? withSingleQuotes(cells[i]) : cells[i]);
      }
    }
  }

  /** An unquoted cell follows a delimiter or a line end, never a quote. */
  private boolean isQuoted(long cell) {
    return Leaf.offset(cell) > 0 && text[Leaf.offset(cell) - 1] == QUOTE;
  }

  private long withSingleQuotes(long cell) {
    int start = Leaf.offset(cell);
    int kept = start;
    for (int at = start; at < start + Leaf.length(cell); at += text[at] == QUOTE ? 2 : 1) {
      text[kept++] = text[at];
    }
    return Leaf.reference(start, kept - start);
  }
}
