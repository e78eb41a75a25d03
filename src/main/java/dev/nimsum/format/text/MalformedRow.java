package dev.nimsum.format.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.nimsum.batch.JsonText;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The rejection of a row that cannot be cut into cells, though its text may still show some. */
public final class MalformedRow extends Rejection {
  private static final long serialVersionUID = 1;
  private static final int MOST_READINGS = 2000;
  private static final int MOST_CHARACTERS = 1 << 22;
  private static final Pattern NEXT_OBJECT = Pattern.compile("}\\s*\\{");

  private final Dialect dialect;

  MalformedRow(Dialect dialect, String message) {
    super(Reason.MALFORMED_ROW, message);
    this.dialect = dialect;
  }

  /** Texts among which the row's cell must be, or none if the cell could be anything. */
  public Set<String> readings(String row, int column) {
    Set<String> readings =
        dialect instanceof Dialect.Csv csv
            ? inCsv(row, column, csv)
            : inJson(row, ((Dialect.JsonLines) dialect).keys().get(column));
    boolean mangled = readings.stream().anyMatch(cell -> cell.indexOf('\ufffd') >= 0);
    return mangled ? Set.of() : readings;
  }

  /**
   * Any cell may hold delimiters that should have been quoted. So a cell starts at its own field or
   * a later one, unless it is the first, and may take in the fields after that.
   */
  private static Set<String> inCsv(String row, int column, Dialect.Csv dialect) {
    byte[] bytes = row.getBytes(StandardCharsets.UTF_8);
    CsvParser parser = dialect.parser();
    parser.parse(bytes, 0, bytes.length, true);
    if (parser.count() <= column) {
      return Set.of();
    }
    if (parser.problem() == null) {
      // Only its encoding is bad.
      List<String> cells = parser.texts();
      return Set.of(column < cells.size() ? cells.get(column) : "");
    }
    String delimiter = String.valueOf((char) dialect.delimiter());
    List<String> fields = Arrays.asList(row.split(Pattern.quote(delimiter), MOST_READINGS));
    Set<String> readings = new HashSet<>();
    long characters = 0;
    for (int from = column; from < (column == 0 ? 1 : fields.size()); from++) {
      for (int to = from + 1; to <= fields.size(); to++) {
        String cell = String.join(delimiter, fields.subList(from, to));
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

  /** The value must be whole before the fault, in a line that is not two rows run together. */
  private static Set<String> inJson(String row, String key) {
    String text = row.startsWith("\ufeff") ? row.substring(1) : row;
    try (JsonParser json = JsonText.FACTORY.createParser(text.toCharArray())) {
      json.nextToken();
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        int nameStart = (int) json.currentTokenLocation().getCharOffset();
        JsonToken value = json.nextToken();
        if (name.equals(key) && value.isScalarValue()) {
          String cell = value == JsonToken.VALUE_NULL ? "" : json.getText();
          String spelledName = text.substring(nameStart, text.indexOf('"', nameStart + 1) + 1);
          String rest = text.substring((int) json.currentLocation().getCharOffset()).strip();
          boolean whole =
              rest.isEmpty()
                  ? value == JsonToken.VALUE_STRING
                  : rest.startsWith(",") || rest.startsWith("}");
          boolean alone = !rest.contains(spelledName) && !NEXT_OBJECT.matcher(rest).find();
          return whole && alone ? Set.of(cell) : Set.of();
        }
        json.skipChildren();
      }
      return Set.of();
    } catch (IOException faultComesFirst) {
      return Set.of();
    }
  }
}
