package dev.nimsum.notation;

import java.util.Arrays;

/** A growable array of piles, reused from batch to batch. */
public final class PileBuffer {
  private long[] piles = new long[64];
  private int size;

  /** The array itself, which is longer than {@link #size} and is replaced when it grows. */
  public long[] piles() {
    return piles;
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void add(long pile) {
    reserve(1)[size++] = pile;
  }

  /** Makes room, so that a caller can fill the array from {@link #size} on and {@link #resize}. */
  public long[] reserve(int count) {
    if (piles.length - size < count) {
      piles = Arrays.copyOf(piles, Math.max(size + count, size + (size >> 1)));
    }
    return piles;
  }

  public void resize(int newSize) {
    size = newSize;
  }

  public long[] toArray() {
    return Arrays.copyOf(piles, size);
  }
}
