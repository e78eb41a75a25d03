package dev.nimsum.solve.search;

import dev.nimsum.rules.Parts;

/**
 * Options as the keys of their parts. In a large table each look-up misses the cache, and the
 * misses of a batch can overlap.
 */
final class OptionBatch {
  private static final int KEYS = 128;

  final long[] keys = new long[KEYS];
  final boolean[] endsOption = new boolean[KEYS];
  int size;

  /** False if there is no room, or if the option has no part or one that does not fit a key. */
  boolean add(long[] numbers, int count, Parts parts) {
    int step = parts.lengthIn(count);
    int next = size;
    int at = 0;
    do {
      long key = count == 0 || next == KEYS ? 0 : PositionTable.pack(numbers, at, at + step);
      if (key == 0) {
        return false;
      }
      at += step;
      keys[next] = key;
      endsOption[next++] = at == count;
    } while (at != count);
    size = next;
    return true;
  }
}
