package dev.nimsum.read.table;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.LittleEndian;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** What turns a stored value into one of the table's type. */
enum ValueChange {
  NONE,
  /** Only the physical type differs, and a slot means the same in both. */
  WIDEN,
  COPY_BYTES,
  FLOAT_TO_DOUBLE,
  MILLIS_TO_MICROS,
  INT96_TO_MICROS,
  /** From or to the bytes of a decimal. */
  DECIMAL,
  UUID_TO_TEXT,
  /** Fills a text up with spaces. */
  PAD;

  private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;

  /** Null if nimsum knows none. A {@code width} is that of a CHAR column. */
  static @Nullable ValueChange between(Type stored, PrimitiveType wanted, int width) {
    if (!stored.isPrimitive() || ExtendedType.of(stored) != ExtendedType.PLAIN) {
      return null;
    }
    PrimitiveTypeName from = stored.asPrimitiveType().getPrimitiveTypeName();
    PrimitiveTypeName to = wanted.getPrimitiveTypeName();
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (ColumnTypes.isInteger(wanted)) {
      boolean fits = ColumnTypes.isInteger(stored) && bits(stored) <= bits(wanted);
      return !fits ? null : from == to ? NONE : WIDEN;
    } else if (wanted.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
      boolean fits =
          logical instanceof DecimalLogicalTypeAnnotation old
              && old.getScale() == decimal.getScale()
              && old.getPrecision() <= decimal.getPrecision();
      return !fits ? null : from == to && !Leaf.holdsBytes(to) ? NONE : DECIMAL;
    } else if (wanted.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation) {
      return toMicros(from, logical);
    } else if (to == PrimitiveTypeName.BINARY) {
      return toBytes(stored.asPrimitiveType(), wanted.getLogicalTypeAnnotation() != null, width);
    } else if (from == PrimitiveTypeName.FLOAT && to == PrimitiveTypeName.DOUBLE) {
      return FLOAT_TO_DOUBLE;
    }
    return from == to && Objects.equals(logical, wanted.getLogicalTypeAnnotation()) ? NONE : null;
  }

  /** No table has unsigned integers, so those fit nothing. */
  private static int bits(Type integer) {
    if (integer.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation sized) {
      return sized.isSigned() ? sized.getBitWidth() : Integer.MAX_VALUE;
    }
    return integer.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT32
        ? Integer.SIZE
        : Long.SIZE;
  }

  private static @Nullable ValueChange toMicros(
      PrimitiveTypeName from, @Nullable LogicalTypeAnnotation logical) {
    if (logical instanceof TimestampLogicalTypeAnnotation time) {
      return switch (time.getUnit()) {
        case MICROS -> NONE;
        case MILLIS -> MILLIS_TO_MICROS;
        default -> null;
      };
    }
    return from == PrimitiveTypeName.INT96 ? INT96_TO_MICROS : null;
  }

  private static @Nullable ValueChange toBytes(PrimitiveType stored, boolean isText, int width) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (stored.getPrimitiveTypeName() != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      Type one = ColumnTypes.rebuilt(stored, stored.getName(), Type.Repetition.OPTIONAL);
      return !ColumnTypes.isText(one) ? null : width > 0 ? PAD : NONE;
    } else if (!isText) {
      return logical == null ? COPY_BYTES : null;
    }
    // Spark has no type for Iceberg's UUIDs, which older writers left without an annotation.
    return stored.getTypeLength() == 2 * Long.BYTES
            && (logical == null || logical.equals(LogicalTypeAnnotation.uuidType()))
        ? UUID_TO_TEXT
        : null;
  }

  /** The slot in {@code to} for a slot of {@code from}. */
  long apply(long slot, Leaf from, Leaf to, int width) {
    int at = Leaf.offset(slot);
    return switch (this) {
      case NONE, WIDEN -> slot;
      case COPY_BYTES -> to.store(from.heap(), at, Leaf.length(slot));
      case FLOAT_TO_DOUBLE -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) slot));
      case MILLIS_TO_MICROS -> Math.multiplyExact(slot, 1000);
      case INT96_TO_MICROS ->
          TimeUnit.DAYS.toMicros(
                  (long) LittleEndian.getInt(from.heap(), at + Long.BYTES) - JULIAN_DAY_OF_EPOCH)
              + LittleEndian.getLong(from.heap(), at) / 1000;
      case DECIMAL -> {
        BigInteger unscaled =
            from.holdsBytes()
                ? new BigInteger(from.heap(), at, Leaf.length(slot))
                : BigInteger.valueOf(slot);
        yield to.holdsBytes() ? store(unscaled.toByteArray(), to) : unscaled.longValueExact();
      }
      case UUID_TO_TEXT -> {
        ByteBuffer bytes = ByteBuffer.wrap(from.heap());
        yield to.store(new UUID(bytes.getLong(at), bytes.getLong(at + Long.BYTES)).toString());
      }
      case PAD ->
          store(
              padded(UTF8String.fromBytes(from.heap(), at, Leaf.length(slot)), width).getBytes(),
              to);
    };
  }

  static UTF8String padded(UTF8String text, int width) {
    return text.numChars() < width ? text.rpad(width, UTF8String.fromString(" ")) : text;
  }

  private static long store(byte[] bytes, Leaf leaf) {
    return leaf.store(bytes, 0, bytes.length);
  }
}
