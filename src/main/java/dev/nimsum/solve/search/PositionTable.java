package dev.nimsum.solve.search;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Numbers positions in the order in which they are met, and keeps an int for each. Most positions
 * fit into their key, so that finding one touches a single line of the cache.
 */
public final class PositionTable {
  /** The state of a new position. */
  static final int UNSOLVED = -1;

  private static final int PACKED_BITS = 57;
  private static final int LONGEST_VARINT = 10;

  /** A longer position counts as several, so that the limit bounds the memory too. */
  private static final int BYTES_A_POSITION = 32;

  private static final long MIX = 0x9e3779b97f4a7c15L;
  private static final int[] BITS_EACH =
      IntStream.rangeClosed(0, PACKED_BITS)
          .map(count -> PACKED_BITS / Math.max(1, count))
          .toArray();

  private final int limit;

  /** Pairs of a key, which is never 0, and an id above its state. Open addressing. */
  private long[] slots = new long[32];

  /** By id, a packed position, which is negative, or else where its bytes start. */
  private long[] places = new long[8];

  private byte[] bytes = {};
  private int bytesUsed;
  private int size;
  private long weight;

  /** Never read: it keeps the JIT compiler from dropping the loads. */
  @SuppressWarnings("unused")
  private long prefetched;

  public PositionTable(int limit) {
    this.limit = limit;
  }

  public int size() {
    return size;
  }

  /**
   * The slot of a position, which is added if it is new. Slots move when another one is added.
   *
   * @throws Rejection if the table is full
   */
  public int find(long[] numbers, int from, int to) {
    long key = pack(numbers, from, to);
    return key == 0 ? findLong(numbers, from, to) : find(key);
  }

  int find(long key) {
    int slot = firstSlot(key);
    while (slots[slot] != key) {
      if (slots[slot] == 0) {
        return add(slot, key, key, 0);
      }
      slot = nextSlot(slot);
    }
    return slot;
  }

  /** Brings the slots of some keys into the cache. */
  void prefetch(long[] keys, int count) {
    long loaded = 0;
    for (int i = 0; i < count; i++) {
      loaded ^= slots[firstSlot(keys[i])];
    }
    prefetched = loaded;
  }

  /** A top bit, the count, and the numbers in even shares of the rest; 0 if they do not fit. */
  static long pack(long[] numbers, int from, int to) {
    int count = to - from;
    if (count > PACKED_BITS) {
      return 0;
    }
    int bits = BITS_EACH[count];
    long packed = 0;
    long all = 0;
    for (int i = from; i < to; i++) {
      packed = packed << bits | numbers[i];
      all |= numbers[i];
    }
    return all >>> bits == 0 ? Long.MIN_VALUE | (long) count << PACKED_BITS | packed : 0;
  }

  /** The key is a hash then. The position is written behind the others, and stays if it is new. */
  private int findLong(long[] numbers, int from, int to) {
    long needed = bytesUsed + LONGEST_VARINT * (to - from + 1L);
    if (needed > bytes.length) {
      if (needed > Integer.MAX_VALUE / 3 * 2) {
        throw full();
      }
      bytes = Arrays.copyOf(bytes, (int) (needed + needed / 2));
    }
    int end = writeVarint(to - from, bytesUsed);
    for (int i = from; i < to; i++) {
      end = writeVarint(numbers[i], end);
    }
    long key = hash(numbers, from, to);
    int slot = firstSlot(key);
    for (; slots[slot] != 0; slot = nextSlot(slot)) {
      if (slots[slot] == key) {
        int start = (int) places[id(slot)];
        if (Arrays.equals(bytes, start, start + end - bytesUsed, bytes, bytesUsed, end)) {
          return slot;
        }
      }
    }
    return add(slot, key, bytesUsed, end - bytesUsed);
  }

  private static long hash(long[] numbers, int from, int to) {
    long hash = (long) to - from;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft((hash + numbers[i]) * MIX, 29);
    }
    return hash >>> 1 | 1;
  }

  private int writeVarint(long number, int start) {
    int at = start;
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[at++] = (byte) (rest | 0x80);
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  private int add(int slot, long key, long place, int length) {
    weight += 1 + Math.max(0, length - 1) / BYTES_A_POSITION;
    if (weight > limit) {
      throw full();
    }
    if (size == places.length) {
      places = Arrays.copyOf(places, 2 * size);
    }
    places[size] = place;
    bytesUsed += length;
    long entry = (long) size++ << 32 | Integer.toUnsignedLong(UNSOLVED);
    if (size <= slots.length / 4) {
      return put(slot, key, entry);
    }
    long[] old = slots;
    slots = new long[2 * old.length];
    for (int i = 0; i < old.length; i += 2) {
      if (old[i] != 0) {
        put(firstSlot(old[i]), old[i], old[i + 1]);
      }
    }
    return put(firstSlot(key), key, entry);
  }

  private int put(int first, long key, long entry) {
    int slot = first;
    while (slots[slot] != 0) {
      slot = nextSlot(slot);
    }
    slots[slot] = key;
    slots[slot + 1] = entry;
    return slot;
  }

  private Rejection full() {
    return new Rejection(
        Reason.SEARCH_LIMIT,
        Message.of(
            "the search needs more than %s positions; raise %s, or take smaller piles",
            String.format(Locale.ROOT, "%,d", limit), Setting.MAX_POSITIONS));
  }

  private int firstSlot(long key) {
    long mixed = key * MIX;
    return (int) (((mixed ^ (mixed >>> 32)) * MIX) >>> 32) & (slots.length - 2);
  }

  private int nextSlot(int slot) {
    return (slot + 2) & (slots.length - 1);
  }

  int id(int slot) {
    return (int) (slots[slot + 1] >>> 32);
  }

  int state(int slot) {
    return (int) slots[slot + 1];
  }

  void setState(int slot, int state) {
    slots[slot + 1] = (long) id(slot) << 32 | Integer.toUnsignedLong(state);
  }

  int slotOf(int id) {
    long key = places[id];
    if (key >= 0) {
      long[] numbers = position(id);
      key = hash(numbers, 0, numbers.length);
    }
    int slot = firstSlot(key);
    while (slots[slot] != key || id(slot) != id) {
      slot = nextSlot(slot);
    }
    return slot;
  }

  /** In a new array. */
  long[] position(int id) {
    long place = places[id];
    if (place >= 0) {
      ByteBuffer stored = ByteBuffer.wrap(bytes).position((int) place);
      long[] numbers = new long[(int) readVarint(stored)];
      Arrays.setAll(numbers, i -> readVarint(stored));
      return numbers;
    }
    long[] numbers = new long[(int) (place << 1 >>> (PACKED_BITS + 1))];
    int bits = BITS_EACH[numbers.length];
    for (int i = numbers.length - 1; i >= 0; i--, place >>>= bits) {
      numbers[i] = place & ((1L << bits) - 1);
    }
    return numbers;
  }

  private static long readVarint(ByteBuffer stored) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = stored.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }
}
