package dev.nimsum.theory;

import java.util.BitSet;

/** The least value that no option of a position has. It is reused, by one thread. */
public final class Mex {
  private final BitSet seen = new BitSet();

  public void clear() {
    seen.clear();
  }

  public void add(int value) {
    seen.set(value);
  }

  public int value() {
    return seen.nextClearBit(0);
  }
}
