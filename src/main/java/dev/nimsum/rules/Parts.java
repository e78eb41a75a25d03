package dev.nimsum.rules;

import java.io.Serializable;
import java.util.Arrays;

/** How the numbers of a position fall into parts: so many to each, or all into one. */
public final class Parts implements Serializable {
  public static final Parts NUMBERS = new Parts(1);
  public static final Parts WHOLE = new Parts(0);

  private final int width;

  private Parts(int width) {
    this.width = width;
  }

  public static Parts ofWidth(int width) {
    return new Parts(width);
  }

  public boolean isWhole() {
    return width == 0;
  }

  public boolean areNumbers() {
    return width == 1;
  }

  /** The length of a position is a multiple of this. */
  public int step() {
    return Math.max(1, width);
  }

  /** How many parts so many numbers make. */
  public int countIn(int numbers) {
    // The usual case is spared a division, in a search's innermost loop.
    return areNumbers() ? numbers : isWhole() ? 1 : numbers / width;
  }

  /** How long each of them is. */
  public int lengthIn(int numbers) {
    return isWhole() ? numbers : width;
  }

  /** A copy of one part. */
  public long[] get(long[] piles, int index) {
    int length = lengthIn(piles.length);
    return Arrays.copyOfRange(piles, index * length, (index + 1) * length);
  }

  /** A copy of the position, with the first {@code count} numbers in the place of one part. */
  long[] replace(long[] piles, int index, long[] numbers, int count) {
    int length = lengthIn(piles.length);
    int at = index * length;
    long[] after = Arrays.copyOf(piles, piles.length - length + count);
    System.arraycopy(numbers, 0, after, at, count);
    System.arraycopy(piles, at + length, after, at + count, piles.length - at - length);
    return after;
  }

  boolean equalsPrevious(long[] piles, int index) {
    return index > 0 && compareWithPrevious(piles, index * width) == 0;
  }

  /** By insertion, since nearly all are in order already. */
  void sort(long[] piles, int count) {
    for (int next = width; next < count; next += width) {
      for (int at = next; at > 0 && compareWithPrevious(piles, at) < 0; at -= width) {
        for (int i = at; i < at + width; i++) {
          long number = piles[i];
          piles[i] = piles[i - width];
          piles[i - width] = number;
        }
      }
    }
  }

  private int compareWithPrevious(long[] piles, int at) {
    return Arrays.compare(piles, at, at + width, piles, at - width, at);
  }
}
