package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.LittleEndian;
import java.util.Arrays;

/**
 * The numbers or dictionary ids of the page that is being gathered. They take one byte each for as
 * long as they all fit in one. Then the open pages of all files stay in the processor's cache, and
 * eight numbers are packed at a time.
 */
public final class PageValues {
  /** The least and the largest of some numbers, of which there is at least one. */
  record Bounds(long least, long largest) {
    static Bounds of(long[] values, int count) {
      long least = values[0];
      long largest = values[0];
      for (int i = 1; i < count; i++) {
        // Branches that are seldom taken beat the chain of conditional moves in Math.min.
        if (values[i] < least) {
          least = values[i];
        } else if (values[i] > largest) {
          largest = values[i];
        }
      }
      return new Bounds(least, largest);
    }

    /** Few words have a byte outside the bounds so far, and the others take one test. */
    static Bounds of(byte[] unsigned, int count) {
      long every = 0x0001000100010001L;
      int least = unsigned[0] & 0xff;
      int largest = least;
      for (int at = 0; at < count; at += Long.BYTES) {
        long word = LittleEndian.getLong(unsigned, at);
        long even = word & 0xff * every;
        long odd = word >>> 8 & 0xff * every;
        long above = (0xff - largest) * every;
        long below = (0xff + least) * every;
        // A byte that lies outside carries into the ninth bit of its quarter.
        if ((((even + above) | (odd + above) | (below - even) | (below - odd)) & 0x100 * every)
            != 0) {
          for (int i = at; i < Math.min(count, at + Long.BYTES); i++) {
            least = Math.min(least, unsigned[i] & 0xff);
            largest = Math.max(largest, unsigned[i] & 0xff);
          }
        }
      }
      return new Bounds(least, largest);
    }
  }

  private byte[] narrow = {};

  /** While the page is narrow, this has only the slots that are on their way in. */
  private long[] wide = {};

  private boolean isNarrow = true;
  private int size;

  /** The numbers in a full page, past which the arrays grow only as far as they must. */
  private int usualSize;

  public int size() {
    return size;
  }

  public boolean isNarrow() {
    return isNarrow;
  }

  public void expect(int usualSize) {
    this.usualSize = usualSize;
  }

  /** The array to put more slots in, from {@link #next} on, before they are {@link #add}ed. */
  public long[] room(int more) {
    int needed = Math.addExact(next() + PageBuffer.SLACK, more);
    if (needed > wide.length) {
      wide = Arrays.copyOf(wide, isNarrow ? needed + needed / 4 : capacity(needed, wide.length));
    }
    return wide;
  }

  public int next() {
    return isNarrow ? 0 : size;
  }

  void add(int count) {
    if (isNarrow && !Leaf.copyAsBytes(wide, count, narrowRoom(count), size)) {
      var unused = widen(count);
    }
    size += count;
  }

  /** The same for bytes, which go in from {@link #size} on. The page must be narrow. */
  public byte[] narrowRoom(int more) {
    int needed = Math.addExact(size + PageBuffer.SLACK, more);
    if (needed > narrow.length) {
      narrow = Arrays.copyOf(narrow, capacity(needed, narrow.length));
    }
    return narrow;
  }

  public void addNarrow(int count) {
    size += count;
  }

  private int capacity(int needed, int old) {
    return Math.max(needed, Math.min(usualSize + PageBuffer.SLACK, 4 * old));
  }

  /** All numbers so far. The page is not narrow after this. */
  long[] wide() {
    return widen(0);
  }

  /** The same, followed by so many slots that are yet to be added. */
  long[] widen(int onTheirWay) {
    if (isNarrow) {
      isNarrow = false;
      long[] slots = room(onTheirWay);
      System.arraycopy(slots, 0, slots, size, onTheirWay);
      for (int i = 0; i < size; i++) {
        slots[i] = narrow[i] & 0xff;
      }
    }
    return wide;
  }

  Bounds bounds() {
    return isNarrow ? Bounds.of(narrow, size) : Bounds.of(wide, size);
  }

  /** Writes the numbers as ids in a dictionary of this size, behind their width. */
  void writeIds(int dictionarySize, PageBuffer out) {
    int width = BitPacking.width(Math.max(1, dictionarySize - 1));
    out.addByte(width);
    if (size > 0 && isNarrow && width <= Byte.SIZE) {
      RleBitPackedEncoder.write(narrow, size, width, out);
    } else if (size > 0) {
      RleBitPackedEncoder.write(wide(), size, width, out);
    }
  }

  public void clear() {
    size = 0;
    isNarrow = true;
  }

  public long bytes() {
    return narrow.length + (long) wide.length * Long.BYTES;
  }
}
