package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;

/** Numbers of a few bits each, packed from the lowest bit up. */
public final class BitPacking {
  /** Up to this width a number lies within one word, wherever in a byte it starts. */
  private static final int ONE_WORD = 56;

  private static final long EVERY_HALF = 0x0000000100000001L;
  private static final long EVERY_QUARTER = 0x0001000100010001L;

  private BitPacking() {}

  public static int width(long largest) {
    return Long.SIZE - Long.numberOfLeadingZeros(largest);
  }

  static void unpack(byte[] bytes, long firstBit, int width, long[] into, int from, int to) {
    long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
    long bit = firstBit;
    int i = from;
    for (; width <= ONE_WORD / 4 && i + 4 <= to; i += 4, bit += 4L * width) {
      long four = LittleEndian.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
      into[i] = four & mask;
      into[i + 1] = four >>> width & mask;
      into[i + 2] = four >>> (2 * width) & mask;
      into[i + 3] = four >>> (3 * width) & mask;
    }
    for (; i < to; i++, bit += width) {
      int at = (int) (bit >>> 3);
      int shift = (int) bit & 7;
      long word = LittleEndian.getLong(bytes, at) >>> shift;
      if (width > ONE_WORD && shift > 0) {
        word |= (long) bytes[at + Long.BYTES] << (Long.SIZE - shift);
      }
      into[i] = word & mask;
    }
  }

  /** The same for a width of up to 8, eight numbers at a time, and so up to seven too many. */
  static void unpack(byte[] bytes, long firstBit, int width, byte[] into, int from, int to) {
    int source = (int) (firstBit >>> 3);
    if (width == Byte.SIZE) {
      System.arraycopy(bytes, source, into, from, to - from);
      return;
    }
    int shift = (int) firstBit & 7;
    long four = (1L << (4 * width)) - 1;
    long twos = ((1L << (2 * width)) - 1) * EVERY_HALF;
    long ones = ((1L << width) - 1) * EVERY_QUARTER;
    for (int i = from; i < to; i += Long.BYTES, source += width) {
      // They part in fours, then in pairs, then one by one.
      long word = LittleEndian.getLong(bytes, source) >>> shift;
      word = (word & four) | (word >>> (4 * width) & four) << 32;
      word = (word & twos) | (word >>> (2 * width) & twos) << 16;
      LittleEndian.setLong(into, i, (word & ones) | (word >>> width & ones) << 8);
    }
  }

  /** The inverse, for whole groups of eight. */
  static void pack(byte[] numbers, int groups, int width, PageBuffer out) {
    if (width == Byte.SIZE) {
      out.add(numbers, 0, groups * Long.BYTES);
      return;
    }
    byte[] bytes = out.reserve((long) groups * width);
    long quarters = 0xff * EVERY_QUARTER;
    long halves = 0xffff * EVERY_HALF;
    for (int group = 0, at = out.size; group < groups; group++, at += width) {
      long word = LittleEndian.getLong(numbers, group * Long.BYTES);
      word = (word & quarters) | (word >>> 8 & quarters) << width;
      word = (word & halves) | (word >>> 16 & halves) << (2 * width);
      LittleEndian.setLong(bytes, at, (word & 0xffffffffL) | (word >>> 32) << (4 * width));
    }
    out.size += groups * width;
  }

  /** Packs each value less {@code base}, in fewer than 64 bits, to a whole byte. */
  static void pack(long[] values, int from, int to, long base, int width, PageBuffer out) {
    byte[] bytes = out.reserve((long) (to - from) * width / 8 + 1);
    int at = out.size;
    int i = from;
    for (; width > 0 && width < Short.SIZE && i + 8 <= to; i += 8, at += width) {
      long upper = four(values, i + 4, base, width);
      LittleEndian.setLong(bytes, at, four(values, i, base, width) | upper << (4 * width));
      LittleEndian.setLong(bytes, at + Long.BYTES, upper >>> (Long.SIZE - 4 * width));
    }
    long pending = 0;
    int bits = 0;
    for (; i < to; i++) {
      long value = values[i] - base;
      pending |= value << bits;
      bits += width;
      if (bits >= Long.SIZE) {
        LittleEndian.setLong(bytes, at, pending);
        at += Long.BYTES;
        bits -= Long.SIZE;
        pending = value >>> (width - bits);
      }
    }
    LittleEndian.setLong(bytes, at, pending);
    out.size = at + (bits + 7) / 8;
  }

  private static long four(long[] values, int at, long base, int width) {
    long lower = (values[at] - base) | (values[at + 1] - base) << width;
    return lower | ((values[at + 2] - base) | (values[at + 3] - base) << width) << (2 * width);
  }
}
