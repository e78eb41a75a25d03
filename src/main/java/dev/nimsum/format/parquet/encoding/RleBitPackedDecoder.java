package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;

/** Reads Parquet's mix of repeated and bit-packed runs: levels, dictionary ids and booleans. */
public final class RleBitPackedDecoder implements ValueDecoder {
  /** DuckDB pads every packed run to this many values. */
  private static final int PADDED_RUN = 256;

  /** Other writers pad to a group of eight values, or to a few groups. */
  private static final int MOST_PADDING = 32;

  private static final long EVERY_BYTE = 0x0101010101010101L;

  private final PageCursor input;
  private final int width;
  private long left;
  private boolean packed;
  private long repeated;
  private long bit;
  private long runLength;
  private long longestRun;
  private boolean lacksPadding;

  public RleBitPackedDecoder(PageCursor input, int width) {
    if (width > Integer.SIZE) {
      throw new ParquetDecodingException("a page claims numbers of " + width + " bits");
    }
    this.input = input;
    this.width = width;
  }

  @Override
  public void read(long[] into, int from, int to) {
    for (int at = from; at < to; ) {
      int count = takeRun(to - at);
      if (packed) {
        BitPacking.unpack(input.bytes, bit, width, into, at, at + count);
        bit += (long) count * width;
      } else {
        Arrays.fill(into, at, at + count, repeated);
      }
      at += count;
    }
  }

  @Override
  public boolean isExhausted() {
    boolean padding = packed && (left < MOST_PADDING || runLength == PADDED_RUN);
    return (left == 0 || padding) && input.hasOnlyZerosLeft();
  }

  /** Spark's vectorized reader refuses a run that is cut short, or longer than its page. */
  @Override
  public boolean isRegular(int entries) {
    return !lacksPadding && longestRun < entries + 8L;
  }

  @Override
  public boolean isNarrow() {
    return width <= Byte.SIZE;
  }

  @Override
  public void read(byte[] into, int from, int to) {
    for (int at = from; at < to; ) {
      int end = at + takeRun(to - at);
      if (packed) {
        BitPacking.unpack(input.bytes, bit, width, into, at, end);
        bit += (long) (end - at) * width;
      } else {
        repeat(repeated * EVERY_BYTE, into, at, end);
      }
      at = end;
    }
  }

  /** Most runs of levels are short, and {@code Arrays.fill} is slow to start. */
  private static void repeat(long word, byte[] into, int from, int to) {
    for (int i = from; i < to; i += 2 * Long.BYTES) {
      LittleEndian.setLong(into, i, word);
      LittleEndian.setLong(into, i + Long.BYTES, word);
    }
  }

  /** Takes up to {@code wanted} values from the current run, or from the next if it is used up. */
  private int takeRun(int wanted) {
    while (left == 0) {
      long header = input.readVarint() & 0xffffffffL;
      packed = (header & 1) != 0;
      left = header >>> 1;
      if (packed) {
        // Some writers leave out the padding of the last group of eight.
        long length = Math.min(left * width, input.remaining());
        lacksPadding = length < left * width;
        left = lacksPadding ? length * 8 / width : left * 8;
        bit = input.take(length) * 8L;
      } else {
        int length = (width + 7) / 8;
        repeated =
            LittleEndian.getLong(input.bytes, input.take(length)) & ((1L << (8 * length)) - 1);
        if (repeated >>> width != 0) {
          throw new ParquetDecodingException("a page repeats a number that is too wide for it");
        }
      }
      runLength = left;
      longestRun = Math.max(longestRun, left);
    }
    int count = (int) Math.min(left, wanted);
    left -= count;
    return count;
  }
}
