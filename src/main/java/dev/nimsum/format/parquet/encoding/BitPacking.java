package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;

/** Numbers of a few bits each, packed from the lowest bit up. */
public final class BitPacking {
  /** Up to this width a number lies within one word, wherever in a byte it starts. */
  private static final int ONE_WORD = 56;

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

  /** Packs each value less {@code base}, in fewer than 64 bits, to a whole byte. */
  static void pack(long[] values, int from, int to, long base, int width, PageBuffer out) {
    byte[] bytes = out.reserve((long) (to - from) * width / 8 + 1);
    int at = out.size;
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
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
}
