package dev.nimsum.format.parquet.encoding;

import java.util.Arrays;

/**
 * Writes DELTA_BINARY_PACKED integers. Packing away the unused bits of piles is several times as
 * fast as leaving them to the codec, and makes smaller files.
 */
final class DeltaBinaryPackedEncoder {
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = 64;
  private static final int BLOCK = MINIBLOCKS * MINIBLOCK;

  private DeltaBinaryPackedEncoder() {}

  /** There is at least one value, and the largest exceeds the least by under 2^54. */
  static void write(long[] values, int count, PageBuffer out) {
    out.addVarint(BLOCK);
    out.addVarint(MINIBLOCKS);
    out.addVarint(count);
    out.addZigZag(values[0]);
    long[] deltas = new long[BLOCK];
    for (int from = 1; from < count; from += BLOCK) {
      writeBlock(values, from, Math.min(BLOCK, count - from), deltas, out);
    }
  }

  /**
   * A block's base need only be at most its least delta. A power of two costs at most one more bit
   * a value, and is found with an OR, which unlike a minimum does not hold up the loop.
   */
  private static void writeBlock(
      long[] values, int from, int count, long[] deltas, PageBuffer out) {
    long magnitudes = 0;
    long signs = 0;
    long previous = values[from - 1];
    for (int i = 0; i < count; i++) {
      long value = values[from + i];
      long delta = value - previous;
      deltas[i] = delta;
      magnitudes |= delta ^ delta >> 63;
      signs |= delta;
      previous = value;
    }
    int bits = BitPacking.width(magnitudes);
    long base = signs < 0 ? -1L << bits : 0;
    int width = signs < 0 ? bits + 1 : bits;
    int miniblocks = (count + MINIBLOCK - 1) / MINIBLOCK;
    Arrays.fill(deltas, count, miniblocks * MINIBLOCK, base);
    out.addZigZag(base);
    out.addInt(width * 0x01010101);
    BitPacking.pack(deltas, 0, miniblocks * MINIBLOCK, base, width, out);
  }
}
