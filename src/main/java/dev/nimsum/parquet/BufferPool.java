package dev.nimsum.parquet;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps each thread's large page buffers from one row group to the next. Some writers make a page
 * of tens of megabytes, and clearing a new array for it costs a fifth of what unpacking it does.
 */
final class BufferPool {
  private static final int LARGE = 1 << 18;
  private static final int KEPT = 8;
  private static final ThreadLocal<List<SoftReference<byte[]>>> FREE =
      ThreadLocal.withInitial(ArrayList::new);

  private BufferPool() {}

  /** An array with room for {@code size} bytes and the slack, holding anything. */
  static byte[] take(int size) {
    int needed = Math.addExact(size, Bytes.SLACK);
    if (needed < LARGE) {
      return new byte[needed];
    }
    List<SoftReference<byte[]>> free = FREE.get();
    for (int i = 0; i < free.size(); i++) {
      byte[] buffer = free.get(i).get();
      if (buffer != null && buffer.length >= needed && buffer.length / 2 < needed) {
        free.remove(i);
        return buffer;
      }
    }
    return new byte[(int) Math.min(needed + needed / 16L, Integer.MAX_VALUE - 8)];
  }

  static void giveBack(byte[] buffer) {
    if (buffer.length >= LARGE) {
      List<SoftReference<byte[]>> free = FREE.get();
      if (free.size() == KEPT) {
        free.remove(0);
      }
      free.add(new SoftReference<>(buffer));
    }
  }
}
