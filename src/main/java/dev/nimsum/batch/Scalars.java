package dev.nimsum.batch;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Primitive values as plain Java: {@code Boolean}, {@code Long}, {@code Float}, {@code Double},
 * {@code BigDecimal} (decimals, and unsigned values past 2^63), {@link JsonText} or {@code String}.
 * Dates, times and durations become ISO 8601 text, and bytes that are not UTF-8 become Base64.
 */
public final class Scalars {
  static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  static final long SECONDS_A_DAY = 86_400;

  private Scalars() {}

  /** A cell as text: a scalar as it prints, a list or struct as JSON. */
  public static String toText(@Nullable Object cell) {
    if (cell instanceof List<?> list) {
      return list.stream().map(Scalars::toJson).collect(Collectors.joining(",", "[", "]"));
    }
    if (cell instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> toJson(entry.getKey()) + ":" + toJson(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    // A pile stored as a float must read back, and 1.0E7 may have been rounded.
    if ((cell instanceof Double || cell instanceof Float)
        && Math.abs(((Number) cell).doubleValue()) >= 1e7
        && Math.abs(((Number) cell).doubleValue()) < 1e20) {
      BigDecimal number = new BigDecimal(cell.toString());
      return number.setScale(Math.max(1, number.scale())).toPlainString();
    }
    return cell instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(cell);
  }

  /** The same, but null for null, and without the quotes of a string in a column of JSON. */
  public static @Nullable String toPlainText(@Nullable Object cell) {
    return cell == null ? null : cell instanceof JsonText json ? json.unquoted() : toText(cell);
  }

  /** A cell as JSON, which has no NaN or infinity: those become strings. */
  public static String toJson(@Nullable Object cell) {
    boolean notFinite =
        (cell instanceof Double wide && !Double.isFinite(wide))
            || (cell instanceof Float narrow && !Float.isFinite(narrow));
    return cell instanceof String || notFinite
        ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(toText(cell))) + '"'
        : toText(cell);
  }

  static long encode(Object scalar, Leaf leaf) {
    return switch (leaf.type()) {
      case BOOLEAN -> (Boolean) scalar ? 1 : 0;
      case INT32, INT64 -> ((Number) scalar).longValue();
      case FLOAT -> Float.floatToRawIntBits(((Number) scalar).floatValue());
      case DOUBLE -> Double.doubleToRawLongBits(((Number) scalar).doubleValue());
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> leaf.store(toText(scalar));
    };
  }

  /** The value of an entry that is present. */
  public static Object decode(PrimitiveType type, Leaf leaf, int entry) {
    long value = leaf.values()[entry];
    return switch (ExtendedType.of(type)) {
      case PLAIN -> plain(type, leaf, value);
      case FLOAT16 -> float16(leaf.heap(), Leaf.offset(value));
      case SECONDS -> Duration.ofSeconds(value).toString();
      case MILLISECONDS -> Duration.ofMillis(value).toString();
      case MICROSECONDS -> Duration.of(value, ChronoUnit.MICROS).toString();
      case NANOSECONDS -> Duration.ofNanos(value).toString();
      case OPAQUE ->
          leaf.holdsBytes()
              ? Base64.getEncoder().encodeToString(copy(leaf, value))
              : plain(type, leaf, value);
      case ALWAYS_NULL ->
          throw Refusal.BAD_INPUT.because(
              "an input is damaged Parquet: it says that %s is always null, but has a value there",
              Rejection.quote(type.getName()));
    };
  }

  private static float float16(byte[] bytes, int at) {
    int exponent = bytes[at + 1] >> 2 & 0x1f;
    int fraction = (bytes[at + 1] & 3) << 8 | (bytes[at] & 0xff);
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction + 1024), exponent - 25);
        };
    return bytes[at + 1] < 0 ? -size : size;
  }

  private static byte[] copy(Leaf leaf, long reference) {
    int from = Leaf.offset(reference);
    return Arrays.copyOfRange(leaf.heap(), from, from + Leaf.length(reference));
  }

  private static Object plain(PrimitiveType type, Leaf leaf, long value) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) value));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
      case INT32, INT64 -> integer(type, value);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> bytes(type, copy(leaf, value));
    };
  }

  private static Object integer(PrimitiveType type, long value) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof IntLogicalTypeAnnotation integer && !integer.isSigned() && value < 0) {
      return type.getPrimitiveTypeName() == PrimitiveTypeName.INT32
          ? Long.valueOf(Integer.toUnsignedLong((int) value))
          : new BigDecimal(Long.toUnsignedString(value));
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return BigDecimal.valueOf(value, decimal.getScale());
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(value).toString();
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(sinceEpoch(value, time.getUnit()));
    }
    if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(sinceEpoch(value, timestamp.getUnit()))
          + (timestamp.isAdjustedToUTC() ? "Z" : "");
    }
    return value;
  }

  private static LocalDateTime sinceEpoch(long ticks, TimeUnit unit) {
    long perSecond =
        switch (unit) {
          case MILLIS -> 1_000L;
          case MICROS -> 1_000_000L;
          case NANOS -> 1_000_000_000L;
        };
    long nanos = Math.floorMod(ticks, perSecond) * (1_000_000_000L / perSecond);
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(ticks, perSecond), (int) nanos, ZoneOffset.UTC);
  }

  private static Object bytes(PrimitiveType type, byte[] bytes) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      long nanos = buffer.order(ByteOrder.LITTLE_ENDIAN).getLong();
      long days = buffer.getInt() - JULIAN_DAY_OF_EPOCH;
      return Instant.ofEpochSecond(days * SECONDS_A_DAY, nanos).toString();
    }
    if (logical instanceof DecimalLogicalTypeAnnotation decimal && bytes.length > 0) {
      return new BigDecimal(new BigInteger(bytes), decimal.getScale());
    }
    if (logical instanceof IntervalLogicalTypeAnnotation) {
      buffer.order(ByteOrder.LITTLE_ENDIAN);
      return "P%sM%sDT%sS"
          .formatted(
              Integer.toUnsignedString(buffer.getInt()),
              Integer.toUnsignedString(buffer.getInt()),
              BigDecimal.valueOf(Integer.toUnsignedLong(buffer.getInt()), 3));
    }
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new UUID(buffer.getLong(), buffer.getLong()).toString();
    }
    if (logical instanceof JsonLogicalTypeAnnotation) {
      return new JsonText(new String(bytes, StandardCharsets.UTF_8));
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(buffer).toString();
    } catch (CharacterCodingException notText) {
      return Base64.getEncoder().encodeToString(bytes);
    }
  }
}
