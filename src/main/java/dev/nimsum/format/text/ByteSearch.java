package dev.nimsum.format.text;

import dev.nimsum.batch.LittleEndian;

/** Searches text eight bytes at a time. */
public final class ByteSearch {
  private static final long ONES = 0x0101010101010101L;
  private static final long TOP_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /** The place of the first such byte, or {@code to}. */
  public static int find(byte[] text, int from, int to, byte wanted) {
    return find(text, from, to, wanted, wanted);
  }

  /** The place of the first byte that is one of two ASCII characters, or {@code to}. */
  public static int find(byte[] text, int from, int to, byte one, byte other) {
    long ones = one * ONES;
    long others = other * ONES;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = LittleEndian.getLong(text, at);
      // Only a zero byte borrows, so the lowest flag is exact.
      long found = (((word ^ ones) - ONES) | ((word ^ others) - ONES)) & ~word & TOP_BITS;
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    while (at < to && text[at] != one && text[at] != other) {
      at++;
    }
    return at;
  }

  public static boolean isAscii(byte[] text, int from, int to) {
    long all = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      all |= LittleEndian.getLong(text, at);
    }
    for (; at < to; at++) {
      all |= text[at] & 0xff;
    }
    return (all & TOP_BITS) == 0;
  }

  /** Whether there is nothing but spaces and control characters. */
  public static boolean isBlank(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if ((text[at] & 0xff) > ' ') {
        return false;
      }
    }
    return true;
  }

  /** The place after any UTF-8 byte order marks. */
  public static int afterByteOrderMark(byte[] text, int from, int to) {
    int at = from;
    while (to - at >= 3
        && text[at] == (byte) 0xef
        && text[at + 1] == (byte) 0xbb
        && text[at + 2] == (byte) 0xbf) {
      at += 3;
    }
    return at;
  }
}
