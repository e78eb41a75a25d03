package dev.nimsum.format.text.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nimsum.error.Setting;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.csv.CsvDialect;
import dev.nimsum.format.text.csv.CsvParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the delimiter and the header in the first bytes of a CSV file. Both are known by the names
 * that the job looks for, which is surer than counting commas: lists of piles are full of them.
 */
final class CsvHead {
  static final int MAX_COLUMNS = 250_000;

  private static final int MAX_LINES = 100;
  private static final List<Byte> DELIMITERS =
      List.of((byte) ',', (byte) ';', (byte) '\t', (byte) '|');

  /** The first line by which Excel is told the delimiter. */
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([\\p{Punct}\t &&[^\"]])\"?[,;\t]*+(\r*\n|\r)");

  /** Roughly a cell of piles: a list in brackets, or digits and separators. Not a date. */
  private static final Pattern PILES =
      Pattern.compile("(?s)[\\w.]*+[\\[({（【].*+|'?\\p{Nd}[\\p{Nd}\\s\\p{Z},;.|，、；]*+");

  /** A cell without this may be a board. */
  private static final Pattern TWO_WORDS = Pattern.compile("[^\\s+/|] ++[^\\s+/|]");

  /** A line read with one of the delimiters. {@code end} and {@code nextLine} are after it. */
  private record Row(
      byte delimiter,
      List<String> cells,
      int count,
      int score,
      int start,
      int end,
      long nextLine) {}

  private final TextFile file;
  private final byte[] head;
  private final boolean whole;
  private final byte newline;
  private final TextOptions options;
  private final List<Byte> delimiters;
  private final int start;
  private final long startLine;
  private final @Nullable Row header;

  CsvHead(TextFile file, byte[] head, boolean whole, byte newline, TextOptions options) {
    this.file = file;
    this.head = head;
    this.whole = whole;
    this.newline = newline;
    this.options = options;
    int first = ByteSearch.afterByteOrderMark(head, 0, head.length);
    Matcher separator =
        SEPARATOR_LINE.matcher(
            new String(head, first, Math.min(head.length - first, 64), ISO_8859_1));
    boolean declared = separator.lookingAt();
    start = declared ? first + separator.end() : first;
    startLine = declared ? 2 : 1;
    if (options.delimiter != null) {
      delimiters = List.of(options.delimiter);
    } else {
      delimiters = declared ? List.of((byte) separator.group(1).charAt(0)) : DELIMITERS;
    }
    header = findHeader();
  }

  /** Whether more of the file would tell nothing new. */
  boolean isEnough() {
    int lines = 0;
    for (int at = start; at < head.length && lines <= MAX_LINES; lines++) {
      at = ByteSearch.find(head, at, head.length, newline) + 1;
    }
    boolean found = header != null && (options.noHeader || namesPositions(header.cells()));
    return whole || found || (header != null && lines > MAX_LINES);
  }

  @Nullable FileHead layout() {
    if (header == null) {
      if (whole) {
        return null;
      }
      throw file.refusal("has no row in its first 32 MiB, which is the limit for a line");
    }
    if (options.noHeader) {
      CsvDialect dialect = HeaderlessCsv.dialect(file, widths(), newline, options);
      return layout(dialect, start, startLine, ColumnNames.numbered(dialect.width()));
    }
    List<String> cells = header.cells();
    for (String cell : cells) {
      if (cell.indexOf('\0') >= 0 || cell.indexOf(TextFile.UNDECODABLE) >= 0 || isMangled(cell)) {
        throw file.refusal("%s", file.notInEncoding());
      }
    }
    if (header.score() == 0
        && ForeignFormats.isBFile(new String(head, start, head.length - start, ISO_8859_1))) {
      throw file.refusal(
          "looks like an OEIS b-file, with an index and a value on each line. To check them as Grundy values, put the header 'pile grundy' in place of any comments, and run verify with %s ' ' %s grundy. If each line is two piles, add %s %s c1",
          Setting.DELIMITER, Setting.GRUNDY_COLUMN, Setting.NO_HEADER, Setting.PILES_COLUMN);
    }
    checkOnlyTitlesAbove(header);
    return layout(
        new CsvDialect(newline, delimiterBelow(header), cells.size()),
        header.end(),
        header.nextLine(),
        ColumnNames.distinct(cells, file, options));
  }

  /** With one column there is nothing to separate, so a comma in a row belongs to its cell. */
  private byte delimiterBelow(Row names) {
    return names.count() == 1 && delimiters.size() > 1 ? newline : names.delimiter();
  }

  private FileHead layout(CsvDialect dialect, int offset, long line, List<String> names) {
    if (dialect.width() > MAX_COLUMNS) {
      throw file.refusal(
          "has more than 250,000 columns, which is the limit; put each row's piles in one cell");
    }
    return new FileHead(file, dialect, offset, line, names);
  }

  /** Sorting or shuffling a file moves its header down, and the rows above must not vanish. */
  private void checkOnlyTitlesAbove(Row names) {
    boolean hasBoards = names.cells().stream().anyMatch(options.expected::holdsBoards);
    byte delimiter = hasBoards ? delimiterBelow(names) : names.delimiter();
    Row below = read(names.end(), 0, delimiter);
    long line = startLine;
    for (int at = start; at < names.start(); line++) {
      Row above = read(at, line, delimiter);
      if (above != null
          && isData(at, names)
          && above.count() == names.count()
          && (below == null || below.cells().isEmpty() || startAlike(above, below, names))) {
        throw file.refusal(
            "seems to have a row of data on line %s, above its header; move the header to the top, or delete that line",
            line);
      }
      at = ByteSearch.find(head, at, head.length, newline) + 1;
    }
  }

  private boolean startAlike(Row one, Row other, Row names) {
    return options.expected.holdsBoards(names.cells().get(0))
        || PILES.matcher(one.cells().get(0)).matches()
            == PILES.matcher(other.cells().get(0)).matches();
  }

  /** A replacement character stands for bad bytes, unless the file itself holds one. */
  private boolean isMangled(String cell) {
    return cell.indexOf('\ufffd') >= 0 && !new String(head, ISO_8859_1).contains("\357\277\275");
  }

  /** The best of the lines before the data; failing any known name, the widest of the first. */
  private @Nullable Row findHeader() {
    Row best = null;
    int seen = 0;
    long line = startLine;
    for (int at = start; at < head.length && seen < MAX_LINES; line++) {
      Row row = bestReading(at, line);
      if (row != null) {
        seen++;
        if (best == null || row.score() > best.score() || isUnderTitle(row, best)) {
          best = row;
        } else if (options.noHeader || (at >= best.end() && isData(at, best))) {
          break;
        } else if (best.score() == 0 && best.cells().size() == 1 && row.cells().size() > 1) {
          best = row;
        }
      }
      at = ByteSearch.find(head, at, head.length, newline) + 1;
    }
    return best;
  }

  /** A title such as "Board" scores as much as the header "id,board". */
  private static boolean isUnderTitle(Row row, Row above) {
    return row.score() > 0 && row.score() == above.score() && above.count() == 1 && row.count() > 1;
  }

  /** Returns null for a line that is blank or not all there. */
  private @Nullable Row bestReading(int at, long line) {
    Row best = null;
    for (byte delimiter : delimiters) {
      Row row = read(at, line, delimiter);
      if (row == null) {
        continue;
      }
      if (row.cells().isEmpty()) {
        return null;
      }
      if (best == null
          || row.score() > best.score()
          || (row.score() == best.score() && row.count() > best.count())) {
        best = row;
      }
    }
    return best;
  }

  private @Nullable Row read(int at, long line, byte delimiter) {
    CsvParser parser = new CsvDialect(newline, delimiter, MAX_COLUMNS + 1).parser();
    int end = parser.parse(head, at, head.length, whole);
    if (end == RowParser.INCOMPLETE
        || (parser.problem() != null && parser.count() <= MAX_COLUMNS)) {
      return null;
    }
    List<String> cells = ColumnNames.tidy(parser.texts(), options);
    int roles = (int) cells.stream().filter(options.expected::contains).count();
    int score = 2 * roles + (namesPositions(cells) ? 1 : 0);
    return new Row(delimiter, cells, parser.count(), score, at, end, line + parser.lines());
  }

  /** Whether a line has a position where the header says, after which no line can be a title. */
  private boolean isData(int at, Row above) {
    Row row = above.score() == 0 ? null : read(at, 0, above.delimiter());
    for (int i = 0; row != null && i < Math.min(row.cells().size(), above.cells().size()); i++) {
      if (isPosition(row.cells().get(i), above.cells().get(i))) {
        return true;
      }
    }
    return false;
  }

  private boolean isPosition(String cell, String column) {
    return (options.expected.holdsPositions(column) && PILES.matcher(cell).matches())
        || (options.expected.holdsBoards(column)
            && !cell.isEmpty()
            && !TWO_WORDS.matcher(cell).find());
  }

  private boolean namesPositions(List<String> cells) {
    return cells.stream().anyMatch(options.expected::holdsPositions);
  }

  /** For each delimiter, the number of cells in each row of the head, or 0 if it is broken. */
  private List<HeaderlessCsv.Widths> widths() {
    List<HeaderlessCsv.Widths> all = new ArrayList<>();
    for (byte delimiter : delimiters) {
      CsvParser parser = new CsvDialect(newline, delimiter, MAX_COLUMNS + 1).parser();
      List<Integer> widths = new ArrayList<>();
      for (int at = start; at < head.length; ) {
        at = parser.parse(head, at, head.length, whole);
        if (at == RowParser.INCOMPLETE) {
          break;
        }
        if (!parser.isBlank()) {
          widths.add(parser.problem() == null || parser.count() > MAX_COLUMNS ? parser.count() : 0);
        }
      }
      all.add(new HeaderlessCsv.Widths(delimiter, widths));
    }
    return all;
  }
}
