package dev.nimsum.format.parquet;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing byte array to encode into, and little-endian access to any byte array. */
final class Bytes {
  /** Spare bytes at the end of every buffer, so that loops may move whole words past the data. */
  static final int SLACK = 32;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  byte[] array = new byte[SLACK];
  int size;

  static long getLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  static void setLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  static void setInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  /** Whether {@code bytes[from..to)}, which is not empty, is one value repeated. */
  static boolean isUniform(byte[] bytes, int from, int to) {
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
    setInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  void addLong(long value) {
    setLong(reserve(Long.BYTES), size, value);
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
