package dev.nimsum.parquet;

import java.util.Arrays;

/**
 * Writes DELTA_BINARY_PACKED integers. Packing away the unused bits of piles is several times as
 * fast as leaving them to the codec, and makes smaller files.
 */
final class DeltaEncoder {
  private static final int MINIBLOCKS = 4;
  private static final int MINIBLOCK = 64;
  private static final int BLOCK = MINIBLOCKS * MINIBLOCK;

  private DeltaEncoder() {}

  /** There is at least one value, and the largest exceeds the least by under 2^54. */
  static void write(long[] values, int count, Bytes out) {
    out.addVarint(BLOCK);
    out.addVarint(MINIBLOCKS);
    out.addVarint(count);
    out.addZigZag(values[0]);
    long[] deltas = new long[BLOCK];
    for (int from = 1; from < count; from += BLOCK) {
      writeBlock(values, from, Math.min(BLOCK, count - from), deltas, out);
    }
  }

  private static void writeBlock(long[] values, int from, int count, long[] deltas, Bytes out) {
    long least = subtract(values, from, count, deltas);
    Arrays.fill(deltas, count, BLOCK, least);
    out.addZigZag(least);
    int widthAt = out.size;
    out.addInt(0);
    for (int start = 0; start < count; start += MINIBLOCK) {
      int width = width(deltas, start, least);
      out.array[widthAt++] = (byte) width;
      BitPacking.pack(deltas, start, start + MINIBLOCK, least, width, out);
    }
  }

  /** Fills in the deltas, and returns the least. */
  private static long subtract(long[] values, int from, int count, long[] deltas) {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      deltas[i] = values[from + i] - values[from + i - 1];
      least = Math.min(least, deltas[i]);
    }
    return least;
  }

  private static int width(long[] deltas, int start, long least) {
    long bits = 0;
    for (int i = start; i < start + MINIBLOCK; i++) {
      bits |= deltas[i] - least;
    }
    return BitPacking.width(bits);
  }
}
