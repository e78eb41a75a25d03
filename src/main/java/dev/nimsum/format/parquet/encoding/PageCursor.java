package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import org.apache.parquet.io.ParquetDecodingException;

/**
 * A place in one section of a page. Page buffers are reused, so every read is checked against the
 * section's end: past it lie the stale bytes of another page, which would pass for values.
 */
public final class PageCursor {
  public final byte[] bytes;
  private final int end;
  private int position;

  /** The array must have {@link PageBuffer#SLACK} after {@code end}. */
  public PageCursor(byte[] bytes, int position, int end) {
    this.bytes = bytes;
    this.position = position;
    this.end = end;
  }

  public int remaining() {
    return end - position;
  }

  boolean hasOnlyZerosLeft() {
    return position == end || (bytes[position] == 0 && PageBuffer.isUniform(bytes, position, end));
  }

  /** Steps over some bytes, and returns where they start. */
  public int take(long count) {
    if (count < 0 || count > remaining()) {
      throw new ParquetDecodingException("a page ends before its values do");
    }
    position += (int) count;
    return position - (int) count;
  }

  public PageCursor section(int length) {
    int start = take(length);
    return new PageCursor(bytes, start, start + length);
  }

  /** Another cursor at the same place, which moves by itself. */
  PageCursor copy() {
    return new PageCursor(bytes, position, end);
  }

  int readByte() {
    return bytes[take(1)] & 0xff;
  }

  public int readInt() {
    return LittleEndian.getInt(bytes, take(Integer.BYTES));
  }

  long readVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new ParquetDecodingException("a number in a page never ends");
  }

  long readZigZag() {
    long value = readVarint();
    return value >>> 1 ^ -(value & 1);
  }
}
