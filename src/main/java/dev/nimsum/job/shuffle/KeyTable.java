package dev.nimsum.job.shuffle;

import java.util.Arrays;

/** Records with distinct keys, in the order in which they were added. */
public final class KeyTable {
  private final Records entries = new Records();

  /** By a hash of its key, an entry's number plus one. Open addressing, at most a quarter full. */
  private int[] slots = new int[1 << 10];

  @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop what is only read.
  private long touched;

  public Records entries() {
    return entries;
  }

  public void clear() {
    entries.clear();
    Arrays.fill(slots, 0);
  }

  /** Whether it is past the room, of which a first entry may take any amount. */
  public boolean isFull(long room) {
    return entries.bytes() > room && entries.size() > 0;
  }

  /**
   * Brings the entries for some records into the processor's cache. In a loop that does nothing
   * else the misses overlap, and then {@link #find} has none.
   */
  public void expect(Records source) {
    int mask = slots.length - 1;
    long sum = 0;
    for (int record = 0, end = entries.size() == 0 ? 0 : source.size(); record < end; record++) {
      int entry = slots[(int) Routing.mix(source.key(record)) & mask] - 1;
      // With no branch, an empty slot stands for the first entry.
      entry &= ~(entry >> 31);
      sum += entries.key(entry) + entries.count(entry);
    }
    touched = sum;
  }

  /** The entry with a record's key, or else a negative number with which to {@link #add} it. */
  public int find(Records source, int record) {
    int mask = slots.length - 1;
    int slot = (int) Routing.mix(source.key(record)) & mask;
    for (int entry; (entry = slots[slot] - 1) >= 0; slot = (slot + 1) & mask) {
      if (entries.hasKeyOf(entry, source, record)) {
        return entry;
      }
    }
    return ~slot;
  }

  /** Adds a copy of the record that has just not been found. */
  public void add(int notFound, Records source, int record) {
    slots[~notFound] = entries.add(source, record) + 1;
    if (4 * entries.size() > slots.length) {
      grow();
    }
  }

  private void grow() {
    slots = new int[2 * slots.length];
    for (int entry = 0; entry < entries.size(); entry++) {
      slots[~find(entries, entry)] = entry + 1;
    }
  }
}
