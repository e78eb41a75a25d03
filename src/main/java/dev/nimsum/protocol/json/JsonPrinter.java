package dev.nimsum.protocol.json;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes JSON for solvers and for {@code solve}. Setting Jackson up to give the same spacing and
 * escapes takes more code than this, and made {@code solve} start a sixth slower.
 */
public final class JsonPrinter {
  private JsonPrinter() {}

  /** The text as a JSON string, or {@code null}. */
  public static String quote(@Nullable String text) {
    return text == null ? "null" : quote(text, Character.MAX_VALUE, new StringBuilder()).toString();
  }

  /** Maps, lists, text, numbers and booleans, with spaces between them and only in ASCII. */
  public static String write(Object value) {
    return write(value, new StringBuilder(64)).toString();
  }

  private static StringBuilder write(@Nullable Object value, StringBuilder json) {
    if (value instanceof Map<?, ?> fields) {
      return writeAll(fields.entrySet(), json.append('{')).append('}');
    } else if (value instanceof Map.Entry<?, ?> field) {
      return write(field.getValue(), write(field.getKey(), json).append(": "));
    } else if (value instanceof List<?> list) {
      return writeAll(list, json.append('[')).append(']');
    }
    return value instanceof String text ? quote(text, '~', json) : json.append(value);
  }

  private static StringBuilder writeAll(Iterable<?> values, StringBuilder json) {
    String separator = "";
    for (Object value : values) {
      write(value, json.append(separator));
      separator = ", ";
    }
    return json;
  }

  private static StringBuilder quote(String text, char lastUnescaped, StringBuilder json) {
    json.append('"');
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' ' || letter > lastUnescaped || letter == '"' || letter == '\\') {
        json.append(text, start, i).append(String.format("\\u%04x", (int) letter));
        start = i + 1;
      }
    }
    return json.append(text.substring(start)).append('"');
  }
}
