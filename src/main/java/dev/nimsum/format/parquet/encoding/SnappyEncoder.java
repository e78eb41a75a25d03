package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import java.util.Arrays;

/**
 * Writes plain int64 values as Snappy without looking for matches, when they differ only in their
 * lowest few bytes. Each is then a literal of those bytes and a copy of the rest from the value
 * before, which is one store here and about as small as what the native library takes far longer to
 * find.
 */
final class SnappyEncoder {
  /** A copy of two bytes has a length of at least four. */
  private static final int MOST_VARYING = 4;

  private static final int LONG_LITERAL = 63 << 2;
  private static final int NEAR_COPY = 1;
  private static final int SAMPLE = 256;

  /** The unpacked size, the first literal's tag and length, and the first value. */
  private static final int MOST_HEADER = 5 + 5 + Long.BYTES;

  private SnappyEncoder() {}

  /** The bytes in which values between these bounds differ, or 0 to leave them to the library. */
  static int varyingBytes(long[] values, int count, long least, long largest) {
    int varying = (BitPacking.width(least ^ largest) + 7) / 8;
    return varying > MOST_VARYING || repeatsOften(values, count) ? 0 : varying;
  }

  /** A search for matches packs repeated values far better, and is quick at it. */
  private static boolean repeatsOften(long[] values, int count) {
    long[] sample = Arrays.copyOf(values, Math.min(count, SAMPLE));
    Arrays.sort(sample);
    int repeats = 0;
    for (int i = 1; i < sample.length; i++) {
      repeats += sample[i] == sample[i - 1] ? 1 : 0;
    }
    return repeats > sample.length / 2;
  }

  static int mostBytes(PageBuffer levels, int count, int varying) {
    return Math.toIntExact(MOST_HEADER + levels.size + (long) count * (varying + 3));
  }

  /** Appends the stream that unpacks to {@code levels} and then the values, at least one. */
  static void compress(PageBuffer levels, long[] values, int count, int varying, PageBuffer out) {
    out.addVarint(levels.size + (long) count * Long.BYTES);
    out.addByte(LONG_LITERAL);
    out.addInt(levels.size + Long.BYTES - 1);
    out.add(levels.array, 0, levels.size);
    out.addLong(values[0]);
    int step = 1 + varying + 2;
    long copy = NEAR_COPY | (Long.BYTES - varying - 4) << 2 | Long.BYTES << 8;
    long tags = (varying - 1L) << 2 | copy << (8 + 8 * varying);
    long mask = (1L << (8 * varying)) - 1;
    byte[] bytes = out.reserve((long) count * step);
    int at = out.size;
    for (int i = 1; i < count; i++, at += step) {
      LittleEndian.setLong(bytes, at, tags | (values[i] & mask) << 8);
    }
    out.size = at;
  }
}
