package dev.nimsum.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Writes a page's integers, floats or booleans, and finds their bounds. */
final class NumberEncoder {
  /** Wider deltas save little, and readers have disagreed on how they overflow. */
  private static final long WIDEST_INT64_RANGE = 1L << 48;

  private static final long WIDEST_INT32_RANGE = 1L << 30;

  private NumberEncoder() {}

  static Encoding write(long[] values, int count, Bytes page, Statistics<?> statistics) {
    PrimitiveTypeName type = statistics.type().getPrimitiveTypeName();
    if (count > 0 && (type == PrimitiveTypeName.INT64 || type == PrimitiveTypeName.INT32)) {
      long range = boundIntegers(values, count, statistics);
      long widest = type == PrimitiveTypeName.INT64 ? WIDEST_INT64_RANGE : WIDEST_INT32_RANGE;
      if (range >= 0 && range < widest) {
        DeltaEncoder.write(values, count, page);
        return Encoding.DELTA_BINARY_PACKED;
      }
    } else {
      boundEach(values, count, statistics);
    }
    writePlain(type, values, count, page);
    return Encoding.PLAIN;
  }

  /** Returns the largest less the least, which is negative if that overflows. */
  private static long boundIntegers(long[] values, int count, Statistics<?> statistics) {
    long least = values[0];
    long largest = values[0];
    for (int i = 1; i < count; i++) {
      // Branches that are seldom taken beat the chain of conditional moves in Math.min.
      if (values[i] < least) {
        least = values[i];
      } else if (values[i] > largest) {
        largest = values[i];
      }
    }
    if (least < 0
        && statistics.type().getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
        && !integer.isSigned()) {
      boundEach(values, count, statistics);
    } else {
      boundEach(new long[] {least, largest}, 2, statistics);
    }
    return largest - least;
  }

  private static void boundEach(long[] values, int count, Statistics<?> statistics) {
    PrimitiveTypeName type = statistics.type().getPrimitiveTypeName();
    for (int i = 0; i < count; i++) {
      switch (type) {
        case INT32 -> statistics.updateStats((int) values[i]);
        case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) values[i]));
        case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(values[i]));
        case BOOLEAN -> statistics.updateStats(values[i] != 0);
        default -> statistics.updateStats(values[i]);
      }
    }
  }

  private static void writePlain(PrimitiveTypeName type, long[] values, int count, Bytes page) {
    switch (type) {
      case BOOLEAN -> BitPacking.pack(values, 0, count, 0, 1, page);
      case INT32, FLOAT -> {
        for (int i = 0; i < count; i++) {
          page.addInt((int) values[i]);
        }
      }
      default -> {
        int length = Math.multiplyExact(count, Long.BYTES);
        ByteBuffer room = ByteBuffer.wrap(page.reserve(length), page.size, length);
        room.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values, 0, count);
        page.size += length;
      }
    }
  }
}
