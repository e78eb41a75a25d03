package dev.nimsum.theory;

import java.util.Arrays;

/** The least value that no option of a position has. It is reused, by one thread. */
public final class Mex {
  /** By value, the last round that has seen it. So clearing costs nothing. */
  private long[] seenIn = new long[16];

  private long round = 1;

  public void clear() {
    round++;
  }

  public void add(int value) {
    if (value >= seenIn.length - 1) {
      seenIn = Arrays.copyOf(seenIn, 2 * value + 2);
    }
    seenIn[value] = round;
  }

  public int value() {
    int value = 0;
    while (seenIn[value] == round) {
      value++;
    }
    return value;
  }
}
