package dev.nimsum.format.parquet.encoding;

/** Leaves every buffer to the garbage collector. */
public final class BufferPool {
  public static byte[] take(int size) {
    return new byte[size + size / 16 + PageBuffer.SLACK];
  }

  public static void giveBack(byte[] buffer) {}
}
