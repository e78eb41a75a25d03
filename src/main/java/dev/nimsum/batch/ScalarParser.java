package dev.nimsum.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The inverse of {@link Scalars#decode}: stores a value, or its text, as some Parquet type. It
 * throws rather than change a value, so 7.5 is no integer, and neither is the text 007.
 */
final class ScalarParser {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,400})(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");
  private static final int NANO_DIGITS = 9;

  private ScalarParser() {}

  static long slot(PrimitiveType type, Object value, Leaf leaf) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof JsonLogicalTypeAnnotation) {
      return leaf.store(Scalars.toJson(value));
    }
    String text = Objects.requireNonNull(Scalars.toPlainText(value));
    ExtendedType extended = ExtendedType.of(type);
    if (extended.isDuration()) {
      return ticks(Duration.parse(text), 3 * extended.compareTo(ExtendedType.SECONDS));
    }
    require(extended == ExtendedType.PLAIN);
    if (ColumnTypes.isText(type)) {
      require(logical != null || !mayStandForBytes(text));
      return leaf.store(text);
    } else if (ColumnTypes.isInteger(type)) {
      // Text such as 12e3 is more likely an id than a number.
      require(!(value instanceof String && StringUtils.containsAny(text, 'e', 'E')));
      // A position of one pile is a list, unless its file had a column of integers.
      return integer(
          type,
          value instanceof List<?> one && one.size() == 1 ? Scalars.toText(one.get(0)) : text);
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      BigDecimal number = number(text).setScale(decimal.getScale(), RoundingMode.UNNECESSARY);
      require(number.precision() <= decimal.getPrecision());
      return leaf.holdsBytes()
          ? store(number.unscaledValue(), type.getTypeLength(), leaf)
          : number.unscaledValue().longValueExact();
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return Math.toIntExact(LocalDate.parse(text).toEpochDay());
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return ticks(Duration.ofNanos(LocalTime.parse(text).toNanoOfDay()), digits(time.getUnit()));
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return ticks(sinceEpoch(text, timestamp.isAdjustedToUTC()), digits(timestamp.getUnit()));
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      UUID id = UUID.fromString(text);
      require(id.toString().equalsIgnoreCase(text));
      ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES);
      return store(
          bytes.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits()), leaf);
    }
    return plain(type, text, leaf);
  }

  private static long plain(PrimitiveType type, String text, Leaf leaf) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> {
        require(text.matches("(?i)true|false"));
        yield Boolean.parseBoolean(text) ? 1 : 0;
      }
      case FLOAT -> {
        float number = Float.parseFloat(text);
        require(isSpellingOf(text, number, Float.toString(number)));
        yield Float.floatToRawIntBits(number);
      }
      case DOUBLE -> {
        double number = Double.parseDouble(text);
        require(isSpellingOf(text, number, Double.toString(number)));
        yield Double.doubleToRawLongBits(number);
      }
      case INT96 -> {
        Duration time = sinceEpoch(text, true);
        long days = Math.floorDiv(time.toSeconds(), Scalars.SECONDS_A_DAY);
        ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(time.minusDays(days).toNanos());
        yield store(bytes.putInt(Math.toIntExact(days + Scalars.JULIAN_DAY_OF_EPOCH)), leaf);
      }
      default -> throw new Coercion.Misfit();
    };
  }

  private static long integer(PrimitiveType type, String text) {
    BigInteger number = number(text).toBigIntegerExact();
    int width = type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE;
    boolean signed = true;
    if (type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer) {
      width = integer.getBitWidth();
      signed = integer.isSigned();
    }
    require(
        signed ? number.bitLength() < width : number.signum() >= 0 && number.bitLength() <= width);
    return width == Long.SIZE ? number.longValue() : number.intValue();
  }

  private static BigDecimal number(String text) {
    require(NUMBER.matcher(text).matches());
    return new BigDecimal(text);
  }

  /**
   * Whether the float, printed with as many digits as the text has, is the text's number. An
   * integer must be exact.
   */
  private static boolean isSpellingOf(String text, double nearest, String printed) {
    if (!Double.isFinite(nearest)) {
      return NOT_FINITE.matcher(text).matches();
    }
    BigDecimal number = number(text);
    if (WHOLE.matcher(text).matches()) {
      return number.compareTo(new BigDecimal(nearest)) == 0;
    }
    return number.compareTo(new BigDecimal(printed)) == 0
        || number.compareTo(new BigDecimal(nearest, new MathContext(number.precision()))) == 0;
  }

  /** A time with a zone and one without are never taken for each other. */
  private static Duration sinceEpoch(String text, boolean hasZone) {
    String iso = text.replace(' ', 'T');
    return Duration.between(
        Instant.EPOCH,
        hasZone
            ? OffsetDateTime.parse(iso).toInstant()
            : LocalDateTime.parse(iso).toInstant(ZoneOffset.UTC));
  }

  private static int digits(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 3;
      case MICROS -> 6;
      case NANOS -> NANO_DIGITS;
    };
  }

  private static long ticks(Duration time, int digits) {
    return BigDecimal.valueOf(time.getSeconds())
        .add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS))
        .movePointRight(digits)
        .longValueExact();
  }

  /** Bytes that are no text are shown as Base64, so such text could mean either. */
  private static boolean mayStandForBytes(String text) {
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(Base64.getDecoder().decode(text)));
      return false;
    } catch (IllegalArgumentException notBase64) {
      return false;
    } catch (CharacterCodingException notText) {
      return text.length() % 4 == 0;
    }
  }

  /** In two's complement, and at least {@code length} bytes long. */
  private static long store(BigInteger number, int length, Leaf leaf) {
    byte[] shortest = number.toByteArray();
    ByteBuffer bytes = ByteBuffer.allocate(Math.max(length, shortest.length));
    while (bytes.remaining() > shortest.length) {
      bytes.put((byte) (shortest[0] >> 7));
    }
    return store(bytes.put(shortest), leaf);
  }

  private static long store(ByteBuffer bytes, Leaf leaf) {
    return leaf.store(bytes.array(), bytes.arrayOffset(), bytes.capacity());
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new Coercion.Misfit();
    }
  }
}
