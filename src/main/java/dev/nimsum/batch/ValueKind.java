package dev.nimsum.batch;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of value that tools spell in several ways. All spellings of one value have one {@link
 * #key}: {@code True} and {@code true}, {@code 1.0E-4} and {@code 0.0001}, a date and its midnight.
 */
public enum ValueKind {
  /** Also any other type, such as a UUID, that is known by its letters. */
  TEXT,
  FLAG,
  NUMBER,
  /** A date or a timestamp. One without a zone is taken for UTC. */
  TIME;

  private static final Pattern DIGITS =
      Pattern.compile("[-+]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][-+]?\\d{1,3})?");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(inity)?");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(" + DATE + ")(?:[T ]([\\d:.]{5,18}) ?(?:Z|UTC|([-+]\\d\\d(?::?\\d\\d)?))?)?");
  private static final int DATE_LENGTH = "2026-01-31".length();

  public static ValueKind of(Type type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof DateLogicalTypeAnnotation || isTimestamp(type)) {
      return TIME;
    } else if (CommonType.is(type, PrimitiveTypeName.BOOLEAN)) {
      return FLAG;
    }
    return ColumnTypes.isInteger(type)
            || logical instanceof DecimalLogicalTypeAnnotation
            || ExtendedType.of(type) == ExtendedType.FLOAT16
            || CommonType.is(type, PrimitiveTypeName.FLOAT)
            || CommonType.is(type, PrimitiveTypeName.DOUBLE)
        ? NUMBER
        : TEXT;
  }

  public static boolean isTimestamp(Type type) {
    return type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation
        || CommonType.is(type, PrimitiveTypeName.INT96);
  }

  public static boolean isDate(String text) {
    return DATE.matcher(text).matches() && TIME.key(text) != null;
  }

  /** Null if the text is no value of this kind. A key is its own key. */
  public @Nullable String key(String text) {
    return switch (this) {
      case TEXT -> text;
      case FLAG ->
          text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
              ? text.toLowerCase(Locale.ROOT)
              : null;
      case NUMBER -> numberKey(text);
      case TIME -> timeKey(text);
    };
  }

  /** The same, but a text that is no such value stands for itself, and null is the empty text. */
  public String keyOrText(@Nullable String text) {
    return text == null ? "" : Objects.requireNonNullElse(key(text), text);
  }

  /**
   * Whether a column of some type would take two texts for one value, or a day and a time in it.
   */
  public static boolean mayBeOne(String text, String other) {
    for (ValueKind kind : values()) {
      String key = kind.key(text);
      String otherKey = key == null ? null : kind.key(other);
      if (key != null && otherKey != null) {
        boolean byDay = kind == TIME && (isDate(text) || isDate(other));
        if (byDay ? key.regionMatches(0, otherKey, 0, DATE_LENGTH) : key.equals(otherKey)) {
          return true;
        }
      }
    }
    return false;
  }

  /** How a cell of this type prints the value in the text, or null if it cannot hold that value. */
  public static @Nullable String spell(Type type, String text) {
    String key = of(type).key(text);
    if (key == null || ColumnTypes.isText(type)) {
      return key;
    }
    try {
      return switch (ExtendedType.of(type)) {
        case ALWAYS_NULL, OPAQUE -> text;
        case FLOAT16 -> Scalars.toText(Float.valueOf(key));
        default -> printed(type, key);
      };
    } catch (Coercion.Misfit
        | ArithmeticException
        | DateTimeException
        | IllegalArgumentException e) {
      return null;
    }
  }

  private static @Nullable String printed(Type type, String key) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    String text = key;
    if (CommonType.is(type, PrimitiveTypeName.FLOAT)) {
      return Scalars.toText(Float.valueOf(key));
    } else if (CommonType.is(type, PrimitiveTypeName.DOUBLE)) {
      return Scalars.toText(Double.valueOf(key));
    } else if (CommonType.is(type, PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) && logical == null) {
      return key;
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      text = key.replace("T00:00:00Z", "");
    } else if (logical instanceof TimestampLogicalTypeAnnotation time && !time.isAdjustedToUTC()) {
      text = key.replace("Z", "");
    }
    Leaf leaf = new Column(type).leaf();
    leaf.add(0, leaf.maxDefinition(), ScalarParser.slot(type.asPrimitiveType(), text, leaf));
    return Scalars.toPlainText(Scalars.decode(type.asPrimitiveType(), leaf, 0));
  }

  private static @Nullable String numberKey(String text) {
    if (DIGITS.matcher(text).matches()) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    } else if (!NOT_FINITE.matcher(text).matches()) {
      return null;
    }
    return text.equalsIgnoreCase("nan") ? "NaN" : text.startsWith("-") ? "-Infinity" : "Infinity";
  }

  private static @Nullable String timeKey(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    try {
      return parts.matches()
          ? LocalDate.parse(parts.group(1))
              .atTime(LocalTime.parse(Objects.requireNonNullElse(parts.group(2), "00:00")))
              .toInstant(ZoneOffset.of(Objects.requireNonNullElse(parts.group(3), "Z")))
              .toString()
          : null;
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }
}
