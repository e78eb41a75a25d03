package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import java.util.Arrays;

/** A growing byte array to encode into. */
public final class PageBuffer {
  /** Spare bytes at the end of every buffer, so that loops may move whole words past the data. */
  public static final int SLACK = 32;

  byte[] array = new byte[SLACK];
  int size;

  /** Whether {@code bytes[from..to)}, which is not empty, is one value repeated. */
  public static boolean isUniform(byte[] bytes, int from, int to) {
    return Arrays.equals(bytes, from, to - 1, bytes, from + 1, to);
  }

  /** Makes room for more bytes, and returns the array to write them to. */
  byte[] reserve(long more) {
    if (size + more + SLACK > array.length) {
      long capacity = Math.max(size + more + SLACK, array.length * 3L / 2);
      array = Arrays.copyOf(array, Math.toIntExact(capacity));
    }
    return array;
  }

  void addByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  void addInt(int value) {
    LittleEndian.setInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  void addLong(long value) {
    LittleEndian.setLong(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  void add(byte[] bytes, int from, int length) {
    System.arraycopy(bytes, from, reserve(length), size, length);
    size += length;
  }

  void addVarint(long value) {
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      addByte((int) (rest & 0x7f) | 0x80);
    }
    addByte((int) rest);
  }

  void addZigZag(long value) {
    addVarint(value << 1 ^ value >> 63);
  }
}
