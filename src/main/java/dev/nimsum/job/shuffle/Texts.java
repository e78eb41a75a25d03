package dev.nimsum.job.shuffle;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.batch.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings of bytes, end to end in one array and known by their numbers. */
public final class Texts {
  /** The number of the empty text, which is always there. */
  public static final int EMPTY = 0;

  static final int ABSENT = -1;

  private static final int FEWEST_SLOTS = 16;

  /** About what is kept of a text beside its bytes. */
  private static final int OVERHEAD = 32;

  private byte[] heap = new byte[64];

  /** Each text ends where the next starts. */
  private int[] starts = new int[8];

  private int size = 1;

  /**
   * The numbers of the texts below {@code indexed}, by hash. Open addressing, at most half full.
   */
  private int[] slots = new int[FEWEST_SLOTS];

  private int indexed = 1;

  /** Stands for this object until it is cleared. */
  private Object era = new Object();

  /** By text, its number in the {@code target}, if its stamp is the present one. */
  private int[] copies = {};

  private long[] stamps = {};
  private long stamp;
  private @Nullable Object target;

  @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop what is only read.
  private int touched;

  /** Has 46 bits, so that it packs into six bytes with two more, and is the same in every JVM. */
  public static long hash(byte[] bytes, int from, int length) {
    long hash = length;
    int at = from;
    for (; from + length - at >= Long.BYTES; at += Long.BYTES) {
      hash = Routing.mix(hash + LittleEndian.getLong(bytes, at));
    }
    for (; at < from + length; at++) {
      hash = Long.rotateLeft(hash, Byte.SIZE) ^ (bytes[at] & 0xff);
    }
    return Routing.mix(hash) >>> 18;
  }

  /** Above the number of every text. */
  public int size() {
    return size;
  }

  public byte[] heap() {
    return heap;
  }

  public int start(int text) {
    return starts[text];
  }

  public int length(int text) {
    return starts[text + 1] - starts[text];
  }

  public Input open(int text) {
    return new Input(heap, start(text), length(text));
  }

  long bytes() {
    return starts[size] + (long) OVERHEAD * size;
  }

  void clear() {
    if (indexed > 1) {
      slots = new int[FEWEST_SLOTS];
    }
    size = 1;
    indexed = 1;
    era = new Object();
    target = null;
  }

  /** Adds a text even if it is there already, unless it is empty. */
  int add(Texts source, int text) {
    return text == EMPTY ? EMPTY : add(source.heap, source.start(text), source.length(text));
  }

  int add(byte[] bytes, int from, int length) {
    if (length == 0) {
      return EMPTY;
    }
    int end = start(size);
    reserve(size + 1, Math.addExact(end, length));
    System.arraycopy(bytes, from, heap, end, length);
    starts[++size] = end + length;
    return size - 1;
  }

  private void reserve(int texts, int bytes) {
    if (starts.length <= texts) {
      starts = Arrays.copyOf(starts, 2 * texts);
    }
    if (heap.length < bytes) {
      heap = Arrays.copyOf(heap, Math.max(bytes, 2 * heap.length));
    }
  }

  /** As {@link KeyTable#expect}, for texts whose numbers lie a {@code stride} apart. */
  void expect(long[] numbers, int first, int stride, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += heap[starts[(int) numbers[first + i * stride]]];
    }
    touched = sum;
  }

  boolean areEqual(int text, byte[] bytes, int from, int length) {
    return Arrays.equals(heap, start(text), start(text + 1), bytes, from, from + length);
  }

  /** The number of what has been written, which is added unless it is there already. */
  public int share(Output written) {
    return numberOf(written.getBuffer(), 0, written.position(), true);
  }

  /** The same for a text of others. It is looked up only once, however often it is asked for. */
  int share(Texts source, int text) {
    return numberOf(source, text, true);
  }

  /** Whether a text here is the same as one of others. */
  public boolean areEqual(int text, Texts source, int other) {
    return numberOf(source, other, false) == text;
  }

  private int numberOf(Texts source, int text, boolean adds) {
    return source.target == era
            && text < source.stamps.length
            && source.stamps[text] == source.stamp
        ? source.copies[text]
        : source.findIn(this, text, adds);
  }

  private int findIn(Texts others, int text, boolean adds) {
    if (target != others.era) {
      target = others.era;
      stamp++;
    }
    if (stamps.length < size) {
      stamps = Arrays.copyOf(stamps, starts.length);
      copies = Arrays.copyOf(copies, starts.length);
    }
    copies[text] = others.numberOf(heap, start(text), length(text), adds);
    stamps[text] = copies[text] == ABSENT ? 0 : stamp;
    return copies[text];
  }

  private int numberOf(byte[] bytes, int from, int length, boolean adds) {
    if (length == 0) {
      return EMPTY;
    }
    if (slots.length < 2 * size) {
      slots = new int[4 * Integer.highestOneBit(size)];
      indexed = 1;
    }
    for (; indexed < size; indexed++) {
      slots[slotOf(heap, start(indexed), length(indexed))] = indexed;
    }
    int slot = slotOf(bytes, from, length);
    if (slots[slot] == EMPTY && adds) {
      slots[slot] = add(bytes, from, length);
      indexed++;
    }
    return slots[slot] == EMPTY ? ABSENT : slots[slot];
  }

  private int slotOf(byte[] bytes, int from, int length) {
    int slot = (int) hash(bytes, from, length) & (slots.length - 1);
    while (slots[slot] != EMPTY && !areEqual(slots[slot], bytes, from, length)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  int packedBytes() {
    return Integer.BYTES * size + start(size);
  }

  void pack(ByteBuffer out) {
    out.putInt(size).asIntBuffer().put(starts, 2, size - 1);
    out.position(out.position() + Integer.BYTES * (size - 1)).put(heap, 0, start(size));
  }

  /** It must have been cleared. */
  void unpack(ByteBuffer in) {
    size = in.getInt();
    reserve(size, 0);
    in.asIntBuffer().get(starts, 2, size - 1);
    reserve(size, start(size));
    in.position(in.position() + Integer.BYTES * (size - 1)).get(heap, 0, start(size));
  }
}
