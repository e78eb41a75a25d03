package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import java.util.Arrays;

/**
 * Writes what {@link RleBitPackedDecoder} reads, always as one run: repeated if it can be, else
 * packed. Looking for shorter runs would cost more than the codec takes to squeeze them out.
 */
public final class RleBitPackedEncoder {
  private RleBitPackedEncoder() {}

  /** Writes a page's levels behind their length. The array needs {@link PageBuffer#SLACK}. */
  public static void writeLevels(byte[] levels, int count, int maxLevel, PageBuffer out) {
    if (maxLevel == 0) {
      return;
    }
    out.addInt(0);
    int start = out.size;
    write(levels, count, BitPacking.width(maxLevel), out);
    LittleEndian.setInt(out.array, start - Integer.BYTES, out.size - start);
  }

  /** Writes at least one number. The array needs room for seven more. */
  static void write(byte[] numbers, int count, int width, PageBuffer out) {
    if (PageBuffer.isUniform(numbers, 0, count)) {
      out.addVarint((long) count << 1);
      out.addByte(numbers[0]);
    } else {
      pack(numbers, count, width, out);
    }
  }

  private static void pack(byte[] numbers, int count, int width, PageBuffer out) {
    int groups = (count + 7) / 8;
    Arrays.fill(numbers, count, groups * 8, (byte) 0);
    out.addVarint((long) groups << 1 | 1);
    byte[] bytes = out.reserve((long) groups * width);
    int start = out.size;
    long quarters = 0x00ff00ff00ff00ffL;
    long halves = 0x0000ffff0000ffffL;
    for (int group = 0; group < groups; group++) {
      // Eight numbers close ranks in pairs, then in fours, then all together.
      long word = LittleEndian.getLong(numbers, group * 8);
      word = (word & quarters) | (word >>> 8 & quarters) << width;
      word = (word & halves) | (word >>> 16 & halves) << (2 * width);
      word = (word & 0xffffffffL) | (word >>> 32) << (4 * width);
      LittleEndian.setLong(bytes, start + group * width, word);
    }
    out.size += groups * width;
  }

  /** The same for wider numbers. */
  static void write(long[] ids, int count, int width, PageBuffer out) {
    if (Arrays.equals(ids, 0, count - 1, ids, 1, count)) {
      out.addVarint((long) count << 1);
      BitPacking.pack(ids, 0, 1, 0, width, out);
    } else {
      int groups = (count + 7) / 8;
      Arrays.fill(ids, count, groups * 8, 0);
      out.addVarint((long) groups << 1 | 1);
      BitPacking.pack(ids, 0, groups * 8, 0, width, out);
    }
  }
}
