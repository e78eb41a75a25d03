package dev.nimsum.job.verify.stored;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a list as JSON has it, or as Python and numpy print it and pandas saves it in CSV. */
final class ListText {
  enum Kind {
    /** In quotes, or a null. */
    TEXT,
    /** A number or a boolean. */
    NUMBER,
    /** A list or an object, as it is written. */
    NESTED
  }

  record Item(Kind kind, String text) {}

  private static final Set<String> NULLS = Set.of("null", "None", "nan", "NaN");
  private static final Pattern WORD =
      Pattern.compile(
          "null|None|nan|NaN|[Tt]rue|[Ff]alse|-?(?:\\d++\\.?\\d*+(?:[eE][-+]?\\d++)?|inf|Infinity)");

  /** As in {@code np.float64(0.5)} and {@code array(['a'], dtype=object)}. */
  private static final Pattern WRAPPER = Pattern.compile("(?:np\\.\\w++|array|list)\\(");

  private final String text;
  private int at;

  private ListText(String text) {
    this.text = text;
  }

  /** Null unless all of the text is such a list. */
  static @Nullable List<Item> parse(String text) {
    String bare = text.strip();
    return bare.startsWith("[") && bare.endsWith("]") ? new ListText(bare).items() : null;
  }

  private @Nullable List<Item> items() {
    List<Item> items = new ArrayList<>();
    at = 1;
    skipSpace();
    while (at < text.length() - 1) {
      Item item = wrappedItem();
      int end = at;
      skipSpace();
      if (item == null || at >= text.length()) {
        return null;
      }
      items.add(item);
      if (text.charAt(at) == ',') {
        at++;
        skipSpace();
      } else if (at == end && at < text.length() - 1) {
        return null;
      }
    }
    return items;
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private @Nullable Item wrappedItem() {
    if (take(WRAPPER) == null) {
      return item();
    }
    Item item = item();
    int close = text.indexOf(')', at);
    at = close + 1;
    return close < 0 ? null : item;
  }

  private @Nullable Item item() {
    char first = text.charAt(at);
    if (first == '"' || first == '\'') {
      String content = quoted();
      return content == null ? null : new Item(Kind.TEXT, content);
    }
    if (opens(first)) {
      return nested();
    }
    String word = take(WORD);
    if (word == null) {
      return null;
    }
    return NULLS.contains(word) ? new Item(Kind.TEXT, "") : new Item(Kind.NUMBER, word);
  }

  private @Nullable String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private static boolean opens(char character) {
    return character == '[' || character == '{' || character == '(';
  }

  private @Nullable Item nested() {
    int start = at;
    int depth = 0;
    while (at < text.length()) {
      char next = text.charAt(at);
      if (next == '"' || next == '\'') {
        if (quoted() == null) {
          return null;
        }
        continue;
      }
      at++;
      depth += opens(next) ? 1 : next == ']' || next == '}' || next == ')' ? -1 : 0;
      if (depth == 0) {
        return new Item(Kind.NESTED, text.substring(start, at));
      }
    }
    return null;
  }

  private @Nullable String quoted() {
    char quote = text.charAt(at++);
    StringBuilder content = new StringBuilder();
    // The list's own bracket is last, so a backslash here has a character behind it.
    while (at < text.length() - 1) {
      char next = text.charAt(at++);
      if (next == quote) {
        return content.toString();
      }
      int point = next == '\\' ? escaped() : next;
      if (!Character.isValidCodePoint(point)) {
        return null;
      }
      content.appendCodePoint(point);
    }
    return null;
  }

  /** Negative if neither JSON nor Python would write it. */
  private int escaped() {
    char letter = text.charAt(at++);
    return switch (letter) {
      case '\\', '/', '"', '\'' -> letter;
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'x' -> hex(2);
      case 'u' -> hex(4);
      case 'U' -> hex(8);
      default -> -1;
    };
  }

  private int hex(int digits) {
    String number = text.substring(at, Math.min(text.length(), at + digits));
    at += digits;
    return number.chars().allMatch(HexFormat::isHexDigit) ? HexFormat.fromHexDigits(number) : -1;
  }
}
