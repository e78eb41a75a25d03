package dev.nimsum.format.judge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Just enough JSON for one line. The {@code jsonl} protocol is also spoken with nothing but our jar
 * on the class path, where Spark's Jackson is out of reach.
 */
public final class JsonLine {
  private static final int DEEPEST = 64;

  private final String text;
  private int at;

  private JsonLine(String text) {
    this.text = text;
  }

  /**
   * The fields of the object, or null if the line is none. Values are lists, maps, null, or the
   * text of a string, number or boolean.
   */
  public static @Nullable Map<String, @Nullable Object> parse(String line) {
    JsonLine json = new JsonLine(line);
    try {
      Map<String, @Nullable Object> fields = json.object(0);
      return line.substring(json.at).isBlank() ? fields : null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException notJson) {
      return null;
    }
  }

  /** The text as a JSON string. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      boolean plain = letter >= ' ' && letter != '"' && letter != '\\';
      quoted.append(plain ? letter : String.format("\\u%04x", (int) letter));
    }
    return quoted.append('"').toString();
  }

  private @Nullable Object value(int depth) {
    require(depth < DEEPEST);
    return switch (peek()) {
      case '{' -> object(depth + 1);
      case '[' -> list(depth + 1);
      case '"' -> string();
      default -> literal();
    };
  }

  private Map<String, @Nullable Object> object(int depth) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    require(skip('{'));
    while (!skip('}')) {
      require(fields.isEmpty() || skip(','));
      String name = string();
      require(skip(':'));
      fields.put(name, value(depth));
    }
    return fields;
  }

  private List<@Nullable Object> list(int depth) {
    List<@Nullable Object> elements = new ArrayList<>();
    require(skip('['));
    while (!skip(']')) {
      require(elements.isEmpty() || skip(','));
      elements.add(value(depth));
    }
    return elements;
  }

  private String string() {
    require(skip('"'));
    StringBuilder string = new StringBuilder();
    for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
      string.append(next == '\\' ? escaped() : next);
    }
    return string.toString();
  }

  private char escaped() {
    char letter = text.charAt(at++);
    if (letter != 'u') {
      return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter));
    }
    at += 4;
    return (char) Integer.parseInt(text, at - 4, at, 16);
  }

  private @Nullable String literal() {
    int start = at;
    while (",]} \t\r".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String literal = text.substring(start, at);
    if (literal.equals("null")) {
      return null;
    }
    char first = text.charAt(start);
    boolean number = first == '-' || Character.isDigit(first);
    require(number || literal.equals("true") || literal.equals("false"));
    return literal;
  }

  private char peek() {
    while (text.charAt(at) <= ' ') {
      at++;
    }
    return text.charAt(at);
  }

  private boolean skip(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }
}
