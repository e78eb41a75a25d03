package dev.nimsum.format.text;

/** Searches text a byte at a time. */
public final class ByteSearch {
  private ByteSearch() {}

  /** The place of the first such byte, or {@code to}. */
  public static int find(byte[] text, int from, int to, byte wanted) {
    return find(text, from, to, wanted, wanted);
  }

  /** The place of the first byte that is one of two ASCII characters, or {@code to}. */
  public static int find(byte[] text, int from, int to, byte one, byte other) {
    int at = from;
    while (at < to && text[at] != one && text[at] != other) {
      at++;
    }
    return at;
  }

  public static boolean isAscii(byte[] text, int from, int to) {
    int all = 0;
    for (int at = from; at < to; at++) {
      all |= text[at] & 0xff;
    }
    return (all & 0x80) == 0;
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
