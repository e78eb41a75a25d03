package dev.nimsum.solve.search;

import java.util.Arrays;

/**
 * The ids of the positions that wait to be solved. It is a stack on which an id stands only once,
 * since pushing it again moves it to the top. So it grows with the positions, and not with the
 * moves.
 */
final class Agenda {
  private static final int ABSENT = 0;
  private static final int END = 1;
  private static final int MOST_OFFERS = 1 << 16;

  /** An id's entries are at the id plus this. */
  private static final int SHIFT = 2;

  private int[] below = new int[8];
  private int[] above = new int[8];
  private int top = END;
  private long[] offered = new long[8];
  private int offers;

  int top() {
    return top - SHIFT;
  }

  /** Pushes an id by the next {@link #flush}. */
  void offer(int id, int size) {
    if (offers == offered.length) {
      if (offers == MOST_OFFERS) {
        flush();
      } else {
        offered = Arrays.copyOf(offered, 2 * offers);
      }
    }
    offered[offers++] = (long) size << 32 | id;
  }

  /**
   * Leaves the smallest on top. Moves mostly shrink a position, so its options are then solved when
   * its turn comes, and it is listed only once.
   */
  void flush() {
    Arrays.sort(offered, 0, offers);
    while (offers > 0) {
      push((int) offered[--offers]);
    }
  }

  void push(int id) {
    int entry = id + SHIFT;
    if (entry >= below.length) {
      below = Arrays.copyOf(below, entry + entry / 2);
      above = Arrays.copyOf(above, below.length);
    }
    if (entry == top) {
      return;
    }
    if (below[entry] != ABSENT) {
      above[below[entry]] = above[entry];
      below[above[entry]] = below[entry];
    }
    below[entry] = top;
    above[top] = entry;
    top = entry;
  }

  /** Removes an id, and all that stand above it. */
  void popThrough(int id) {
    while (below[id + SHIFT] != ABSENT) {
      int next = below[top];
      below[top] = ABSENT;
      top = next;
    }
  }
}
