package dev.nimsum.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Whole words of a byte array, lowest byte first. Each is one load or store, at any offset. */
public final class LittleEndian {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndian() {}

  public static long getLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  public static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void setLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  public static void setInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  /** A bit for each of 1 to 64 bytes, which is set if the byte is 0. */
  static long zeroBits(byte[] bytes, int from, int count) {
    long sevenBits = 0x7f7f7f7f7f7f7f7fL;
    long bits = 0;
    for (int i = 0; i < count; i += Long.BYTES) {
      long word = getLong(bytes, from + i);
      long tops = ~(((word & sevenBits) + sevenBits) | word | sevenBits);
      // The product lines up the top bits of the eight bytes in the highest one.
      bits |= (tops * 0x0002040810204081L) >>> 56 << i;
    }
    return bits & (-1L >>> -count);
  }
}
