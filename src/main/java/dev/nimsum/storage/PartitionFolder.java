package dev.nimsum.storage;

import dev.nimsum.position.ColumnChoices;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A folder named {@code column=value}, which gives that value to all rows in it. */
public record PartitionFolder(String column, @Nullable String value) {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** What Spark escapes, and the zero that no file system takes. */
  private static final String SPECIAL = "[\\x00-\\x1f\\x7f\"#%'*/:=?\\\\{\\[\\]^]";

  /** Readers pass over a name that starts with a point or an underscore. */
  private static final Pattern IN_COLUMN = Pattern.compile("^[._]|" + SPECIAL);

  /** Spark and DuckDB take these words for null, but not once their first letter is escaped. */
  private static final Pattern IN_VALUE =
      Pattern.compile("^(?=(?:(?i:null)|" + NULL + ")\\z).|" + SPECIAL);

  private static final Pattern NOT_ASCII = Pattern.compile("\\P{ASCII}+");

  /** Null for any other name. */
  public static @Nullable PartitionFolder parse(String name) {
    int sign = name.indexOf('=');
    if (sign <= 0) {
      return null;
    }
    String value = name.substring(sign + 1);
    return new PartitionFolder(
        unescape(name.substring(0, sign)), value.equals(NULL) ? null : unescape(value));
  }

  /**
   * The values of a path such as {@code date=2026-01-31/variant=nim}, by their columns in small
   * letters. Null is the empty text.
   */
  public static Map<String, String> valuesIn(String path) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String name : path.split("/", -1)) {
      PartitionFolder folder = parse(name);
      if (folder != null) {
        values.put(ColumnChoices.fold(folder.column), Objects.requireNonNullElse(folder.value, ""));
      }
    }
    return values;
  }

  /** An empty text becomes null, since Spark fails on a folder with nothing after the sign. */
  public String name() {
    return escape(IN_COLUMN, column)
        + "="
        + (value == null || value.isEmpty() ? NULL : escape(IN_VALUE, value));
  }

  /** A name in ASCII, which any locale can open, and which tells an empty text from null. */
  public String exactName() {
    return NOT_ASCII
        .matcher("".equals(value) ? escape(IN_COLUMN, column) + "=" : name())
        .replaceAll(signs -> URLEncoder.encode(signs.group(), StandardCharsets.UTF_8));
  }

  private static String escape(Pattern special, String text) {
    return special
        .matcher(text)
        .replaceAll(sign -> "%%%02X".formatted((int) sign.group().charAt(0)));
  }

  /** Hive escapes as URLs do, but a plus is a plus. Spark's own method garbles escaped UTF-8. */
  private static String unescape(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(escaped, StandardCharsets.UTF_8);
  }
}
