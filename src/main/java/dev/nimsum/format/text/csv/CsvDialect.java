package dev.nimsum.format.text.csv;

import dev.nimsum.format.text.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A file of a single column has no delimiter, which is written as the newline again. */
public record CsvDialect(byte newline, byte delimiter, int width) implements Dialect {
  private static final int MOST_READINGS = 2000;
  private static final int MOST_CHARACTERS = 1 << 22;

  @Override
  public CsvParser parser() {
    return new CsvParser(this);
  }

  /**
   * Any cell may hold delimiters that should have been quoted. So a cell starts at its own field or
   * a later one, unless it is the first, and may take in the fields after that.
   */
  @Override
  public Set<String> possibleCells(String row, int column) {
    byte[] bytes = row.getBytes(StandardCharsets.UTF_8);
    CsvParser parser = parser();
    parser.parse(bytes, 0, bytes.length, true);
    if (parser.count() <= column) {
      return Set.of();
    }
    if (parser.problem() == null) {
      // Only its encoding is bad.
      List<String> cells = parser.texts();
      return Set.of(column < cells.size() ? cells.get(column) : "");
    }
    String separator = String.valueOf((char) delimiter);
    List<String> fields = Arrays.asList(row.split(Pattern.quote(separator), MOST_READINGS));
    Set<String> readings = new HashSet<>();
    long characters = 0;
    for (int from = column; from < (column == 0 ? 1 : fields.size()); from++) {
      for (int to = from + 1; to <= fields.size(); to++) {
        String cell = String.join(separator, fields.subList(from, to));
        readings.add(cell);
        readings.add(cell.strip().replaceAll("^\"|\"$", "").replace("\"\"", "\""));
        characters += cell.length();
        if (to == MOST_READINGS
            || readings.size() > MOST_READINGS
            || characters > MOST_CHARACTERS) {
          return Set.of();
        }
      }
    }
    return readings;
  }
}
