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
      int groups = (count + 7) / 8;
      Arrays.fill(numbers, count, groups * 8, (byte) 0);
      out.addVarint((long) groups << 1 | 1);
      BitPacking.pack(numbers, groups, width, out);
    }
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
