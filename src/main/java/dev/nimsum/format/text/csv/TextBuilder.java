package dev.nimsum.format.text.csv;

import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A {@code StringBuilder} for UTF-8 bytes. */
final class TextBuilder {
  private static final long ZEROS = 0x3030303030303030L;
  private static final int EIGHT_DIGITS = 100_000_000;

  private byte[] bytes = new byte[256];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  void append(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  void append(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    append(encoded, 0, encoded.length);
  }

  void append(byte[] text, int from, int to) {
    reserve(to - from);
    System.arraycopy(text, from, bytes, size, to - from);
    size += to - from;
  }

  /** Appends the bytes that an entry refers to. */
  void append(Leaf leaf, int entry) {
    int from = Leaf.offset(leaf.values()[entry]);
    append(leaf.heap(), from, from + Leaf.length(leaf.values()[entry]));
  }

  void appendNumber(long number) {
    if (number < 0) {
      append(Long.toString(number));
    } else if (number < EIGHT_DIGITS) {
      long digits = digits(number);
      int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - 1);
      appendWord((digits | ZEROS) >>> (zeros << 3), Long.BYTES - zeros);
    } else {
      appendNumber(number / EIGHT_DIGITS);
      appendWord(digits(number % EIGHT_DIGITS) | ZEROS, Long.BYTES);
    }
  }

  /** Spreads eight digits over eight bytes, dividing all lanes at once by 10,000, 100 and 10. */
  private static long digits(long number) {
    long fours = (number / 10_000) | ((number % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | ((pairs - 10 * tens) << 8);
  }

  private void appendWord(long word, int length) {
    reserve(Long.BYTES);
    LittleEndian.setLong(bytes, size, word);
    size += length;
  }

  private void reserve(int length) {
    if (bytes.length - size < length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), size + (size >> 1)));
    }
  }
}
