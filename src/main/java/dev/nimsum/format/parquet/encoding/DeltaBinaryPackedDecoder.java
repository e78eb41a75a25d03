package dev.nimsum.format.parquet.encoding;

import org.apache.parquet.io.ParquetDecodingException;

/**
 * Reads DELTA_BINARY_PACKED integers without holding the whole page's values, as the library does.
 */
final class DeltaBinaryPackedDecoder implements ValueDecoder {
  private final PageCursor input;
  private final boolean wrapsAt32Bits;
  private final int miniblocks;
  private final int miniblockSize;
  private long unread;
  private long last;
  private boolean started;

  private long leastDelta;
  private int nextWidthAt;
  private int miniblocksLeft;
  private int width;
  private int left;
  private long bit;

  DeltaBinaryPackedDecoder(PageCursor input, boolean wrapsAt32Bits) {
    this.input = input;
    this.wrapsAt32Bits = wrapsAt32Bits;
    int blockSize = Math.toIntExact(input.readVarint());
    miniblocks = Math.toIntExact(input.readVarint());
    if (miniblocks <= 0 || blockSize <= 0 || blockSize % (miniblocks * 8L) != 0) {
      throw new ParquetDecodingException("a page of deltas has blocks of an impossible size");
    }
    miniblockSize = blockSize / miniblocks;
    unread = input.readVarint();
    last = input.readZigZag();
  }

  /** A decoder for the deltas at the cursor, which is moved on to whatever follows them. */
  static DeltaBinaryPackedDecoder stepOver(PageCursor input) {
    DeltaBinaryPackedDecoder decoder = new DeltaBinaryPackedDecoder(input.copy(), true);
    DeltaBinaryPackedDecoder scout = new DeltaBinaryPackedDecoder(input, true);
    for (scout.unread--; scout.unread > 0; scout.unread -= scout.left) {
      scout.nextMiniblock();
      long padded = (long) scout.miniblockSize * scout.width / 8;
      input.take(padded - ((long) scout.left * scout.width + 7) / 8);
    }
    return decoder;
  }

  @Override
  public void read(long[] into, int from, int to) {
    if (to - from > unread) {
      throw new ParquetDecodingException("a page has fewer deltas than values");
    }
    int at = from;
    if (!started && at < to) {
      started = true;
      unread--;
      into[at++] = last;
    }
    while (at < to) {
      if (left == 0) {
        nextMiniblock();
      }
      int count = Math.min(left, to - at);
      BitPacking.unpack(input.bytes, bit, width, into, at, at + count);
      long value = last;
      for (int i = at; i < at + count; i++) {
        value += leastDelta + into[i];
        into[i] = value;
      }
      last = value;
      bit += (long) count * width;
      left -= count;
      unread -= count;
      at += count;
    }
    for (int i = from; wrapsAt32Bits && i < to; i++) {
      into[i] = (int) into[i];
    }
  }

  @Override
  public boolean isExhausted() {
    return unread == 0;
  }

  private void nextMiniblock() {
    if (miniblocksLeft == 0) {
      leastDelta = input.readZigZag();
      nextWidthAt = input.take(miniblocks);
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    width = input.bytes[nextWidthAt++] & 0xff;
    if (width > Long.SIZE) {
      throw new ParquetDecodingException("a page claims deltas of " + width + " bits");
    }
    left = (int) Math.min(miniblockSize, unread);
    bit = input.take(((long) left * width + 7) / 8) * 8L;
  }
}
