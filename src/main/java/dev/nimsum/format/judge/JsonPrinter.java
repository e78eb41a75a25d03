package dev.nimsum.format.judge;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON for solvers and for {@code solve}. Setting Jackson up to give the released spacing
 * and escapes takes more code than this, and made {@code solve --json} start a sixth slower.
 */
public final class JsonPrinter {
  private JsonPrinter() {}

  /** The text as a JSON string, or {@code null}. */
  public static String quote(@Nullable String text) {
    return text == null ? "null" : quote(text, Character.MAX_VALUE);
  }

  /** Maps, lists, text, numbers and booleans, with spaces between them and only in ASCII. */
  public static String write(@Nullable Object value) {
    if (value instanceof Map<?, ?> fields) {
      StringJoiner object = new StringJoiner(", ", "{", "}");
      fields.forEach((name, field) -> object.add(write(name) + ": " + write(field)));
      return object.toString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(JsonPrinter::write).collect(Collectors.joining(", ", "[", "]"));
    }
    return value instanceof String text ? quote(text, '~') : String.valueOf(value);
  }

  private static String quote(String text, char lastUnescaped) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' ' || letter > lastUnescaped || letter == '"' || letter == '\\') {
        quoted.append(String.format("\\u%04x", (int) letter));
      } else {
        quoted.append(letter);
      }
    }
    return quoted.append('"').toString();
  }
}
