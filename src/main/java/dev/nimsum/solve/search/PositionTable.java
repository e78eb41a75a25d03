package dev.nimsum.solve.search;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Locale;

/**
 * A {@link Fact} for each of some {@link Keys}. Threads read it without a lock: facts only grow, so
 * one that is out of date is still true. A short key and its fact share a line of the cache.
 */
final class PositionTable {
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int MOST_WORDS = Integer.MAX_VALUE / 3 * 2;

  final Room room = new Room();
  private final int limit;

  /** Pairs of a key's first word, and the place of its body above its fact. Open addressing. */
  private volatile long[] slots = new long[32];

  private volatile long[] bodies = {};
  private int bodiesUsed;
  private int size;
  private long weight;

  PositionTable(int limit) {
    this.limit = limit;
  }

  synchronized int size() {
    return size;
  }

  /** The positions that it counts as. */
  synchronized long weight() {
    return weight;
  }

  synchronized boolean isFull() {
    return weight > limit;
  }

  /** About the key that starts at this index. */
  int get(long[] keys, int at) {
    long[] table = slots;
    int slot = find(table, keys, at);
    return slot < 0 ? Fact.NONE : (int) (long) SLOT.getOpaque(table, slot + 1);
  }

  /**
   * Brings the slots of some words into the cache, so that the misses overlap. The caller must keep
   * the result, or the JIT compiler drops the loads.
   */
  long prefetch(long[] words, int from, int to) {
    long[] table = slots;
    long loaded = 0;
    for (int at = from; at < to; at += Keys.startsKey(words[at]) ? Keys.length(words[at]) : 1) {
      loaded ^= Keys.startsKey(words[at]) ? table[firstSlot(table, words[at])] : 0;
    }
    return loaded;
  }

  /** The key's slot, or else the complement of the empty one where it belongs. */
  private int find(long[] table, long[] keys, int at) {
    long first = keys[at];
    for (int slot = firstSlot(table, first); ; slot = nextSlot(table, slot)) {
      long held = (long) SLOT.getAcquire(table, slot);
      if (held == first && (Keys.isShort(first) || hasBody(table[slot + 1], keys, at))) {
        return slot;
      }
      if (held == 0) {
        return ~slot;
      }
    }
  }

  private boolean hasBody(long entry, long[] keys, int at) {
    int start = (int) (entry >>> 32);
    int count = Keys.length(keys[at]) - 1;
    return Arrays.equals(bodies, start, start + count, keys, at + 1, at + 1 + count);
  }

  /**
   * Adds to what is known of a key, and returns the table's {@link #weight}.
   *
   * @throws Rejection if the table is full
   */
  synchronized long put(long[] keys, int at, int fact) {
    long[] table = slots;
    int slot = find(table, keys, at);
    if (slot >= 0) {
      long entry = table[slot + 1];
      SLOT.setOpaque(table, slot + 1, entry(entry >>> 32, Fact.both((int) entry, fact)));
      return weight;
    }
    weight += Keys.weight(keys[at]);
    if (weight > limit || bodiesUsed > MOST_WORDS - Keys.length(keys[at])) {
      throw full(limit);
    }
    if (size == table.length / 4) {
      table = grown(table);
      slots = table;
      slot = find(table, keys, at);
    }
    table[~slot + 1] = entry(keepBody(keys, at), fact);
    SLOT.setRelease(table, ~slot, keys[at]);
    size++;
    return weight;
  }

  private static long entry(long place, int fact) {
    return place << 32 | Integer.toUnsignedLong(fact);
  }

  private int keepBody(long[] keys, int at) {
    int start = bodiesUsed;
    int count = Keys.length(keys[at]) - 1;
    if (start + count > bodies.length) {
      bodies = Arrays.copyOf(bodies, start + start / 2 + count);
    }
    System.arraycopy(keys, at + 1, bodies, start, count);
    bodiesUsed += count;
    return start;
  }

  private static long[] grown(long[] old) {
    long[] table = new long[2 * old.length];
    for (int i = 0; i < old.length; i += 2) {
      if (old[i] != 0) {
        int slot = firstSlot(table, old[i]);
        while (table[slot] != 0) {
          slot = nextSlot(table, slot);
        }
        table[slot] = old[i];
        table[slot + 1] = old[i + 1];
      }
    }
    return table;
  }

  /** By the top bits of the hash, so that growing writes the new table from start to end. */
  private static int firstSlot(long[] table, long first) {
    return (int) (Keys.hash(first) >>> Long.numberOfLeadingZeros(table.length - 1L)) & ~1;
  }

  private static int nextSlot(long[] table, int slot) {
    return (slot + 2) & (table.length - 1);
  }

  static Rejection full(int limit) {
    return new Rejection(
        Reason.SEARCH_LIMIT,
        Message.of(
            "the search needs more than %s positions; raise %s, or take a smaller position",
            String.format(Locale.ROOT, "%,d", limit), Setting.MAX_POSITIONS));
  }

  static Rejection tooLong() {
    return new Rejection(Reason.SEARCH_LIMIT, "a move leads to a position of more than 128 MiB");
  }
}
