package dev.nimsum.format.parquet.encoding;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps large buffers from one row group to the next. Some writers make a page of tens of
 * megabytes, and new arrays for it would have to be cleared, and then copied by the collector.
 * Without it, a job takes 1.07 times as long and a fifth more memory
 * (docs/reference/performance.md, "Fast paths").
 */
public final class BufferPool {
  /** The size in which to take memory piece by piece. G1 fits it into its smallest regions. */
  static final int SLAB = (2 << 20) - (1 << 10);

  /** Smaller buffers are not kept. */
  static final int LARGE = 1 << 18;

  private static final long MOST_KEPT = Runtime.getRuntime().maxMemory() / 3;
  private static final List<Kept> FREE = new ArrayList<>();

  private record Kept(SoftReference<byte[]> buffer, int length) {}

  private BufferPool() {}

  /** An array with room for {@code size} bytes and the slack, holding anything. */
  public static byte[] take(int size) {
    int needed = Math.addExact(size, PageBuffer.SLACK);
    if (needed < LARGE) {
      return new byte[needed];
    }
    byte[] kept = takeKept(needed);
    // A little more, so that the next page, which is about as large, fits too.
    long spare = size == SLAB ? 0 : needed / 16;
    return kept.length > 0 ? kept : new byte[(int) Math.min(needed + spare, Integer.MAX_VALUE - 8)];
  }

  private static synchronized byte[] takeKept(int needed) {
    for (int i = FREE.size() - 1; i >= 0; i--) {
      int length = FREE.get(i).length();
      if (length >= needed && length - needed <= needed / 4) {

        byte[] buffer = FREE.remove(i).buffer().get();
        if (buffer != null) {
          return buffer;
        }
      }
    }
    return new byte[0];
  }

  /** The caller must not touch the buffer again. */
  public static synchronized void giveBack(byte[] buffer) {
    if (buffer.length >= LARGE) {
      FREE.add(new Kept(new SoftReference<>(buffer), buffer.length));
      for (long kept = FREE.stream().mapToLong(Kept::length).sum(); kept > MOST_KEPT; ) {
        kept -= FREE.remove(0).length();
      }
    }
  }
}
