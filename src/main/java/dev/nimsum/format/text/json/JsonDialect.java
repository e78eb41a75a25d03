package dev.nimsum.format.text.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.nimsum.batch.JsonText;
import dev.nimsum.format.text.Dialect;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** JSON Lines. The keys are in the order of the columns, once those are known. */
public record JsonDialect(byte newline, List<String> keys) implements Dialect {
  private static final Pattern NEXT_OBJECT = Pattern.compile("}\\s*\\{");

  @Override
  public JsonLineParser parser() {
    return new JsonLineParser(this);
  }

  /** The value must be whole before the fault, in a line that is not two rows run together. */
  @Override
  public Set<String> possibleCells(String row, int column) {
    String text = row.startsWith("\ufeff") ? row.substring(1) : row;
    try (JsonParser json = JsonText.FACTORY.createParser(text.toCharArray())) {
      json.nextToken();
      for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
        int nameStart = (int) json.currentTokenLocation().getCharOffset();
        JsonToken value = json.nextToken();
        if (column < keys.size() && name.equals(keys.get(column)) && value.isScalarValue()) {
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
