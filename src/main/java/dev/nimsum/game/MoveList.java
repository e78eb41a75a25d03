package dev.nimsum.game;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The winning moves of one position, as ASCII text. It is reused from row to row, and allocates
 * only to grow. Games add to it by a pile's index from 0, and stop once an add returns false.
 */
public final class MoveList {
  /** Once its text is this long the list is full, whatever its limit. */
  public static final int LONGEST_TEXT = 16 << 20;

  private static final byte[] POINT = "point".getBytes(US_ASCII);
  private static final int LONGEST_NUMBER = 19;
  private static final long[] POWERS_OF_TEN = new long[LONGEST_NUMBER];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < LONGEST_NUMBER; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  private byte[] text = new byte[128];
  private int[] starts = new int[5];
  private int[] piles = new int[4];
  private long[] takes = new long[4];
  private int length;
  private int size;
  private int limit = 1;
  private boolean truncated;

  /** Empties the list, which will then hold up to {@code limit} moves. */
  public void reset(int limit) {
    this.limit = limit;
    length = 0;
    size = 0;
    truncated = false;
  }

  public int size() {
    return size;
  }

  /** Whether the position has a winning move that did not fit. */
  public boolean truncated() {
    return truncated;
  }

  /** The buffer that {@link #start} and {@link #end} point into, valid until the next reset. */
  public byte[] text() {
    return text;
  }

  public int start(int move) {
    return starts[move];
  }

  public int end(int move) {
    return starts[move + 1];
  }

  /** The pile, from 1, if the move is a plain removal from one pile; else -1. */
  public int pile(int move) {
    return piles[move];
  }

  /** The stones taken, if the move is a plain removal from one pile; else -1. */
  public long take(int move) {
    return takes[move];
  }

  public String toString(int move) {
    return new String(text, start(move), end(move) - start(move), US_ASCII);
  }

  public List<String> toList() {
    return IntStream.range(0, size).mapToObj(this::toString).toList();
  }

  /** Adds a plain removal. */
  public boolean addTake(int index, long pile, long left) {
    if (!hasRoom()) {
      return false;
    }
    writeChange(index, left);
    return finish(index + 1, pile - left);
  }

  /** Adds a move that is written like a removal but is none, as on a staircase or a graph. */
  public boolean addShift(int index, long left) {
    if (!hasRoom()) {
      return false;
    }
    writeChange(index, left);
    return finish(-1, -1);
  }

  /** Adds a move that replaces a pile by several non-empty parts, ascending. */
  public boolean addSplit(int index, long... parts) {
    if (!hasRoom()) {
      return false;
    }
    writeChange(index, parts[0]);
    for (int i = 1; i < parts.length; i++) {
      reserve(LONGEST_NUMBER + 1);
      text[length++] = '+';
      writeNumber(parts[i]);
    }
    return finish(-1, -1);
  }

  /** Adds the move from one list of piles to another, of which at least one is smaller. */
  public boolean addTakes(long[] before, int from, long[] after) {
    if (!hasRoom()) {
      return false;
    }
    int changed = 0;
    int last = 0;
    for (int i = 0; i < after.length; i++) {
      if (after[i] != before[from + i]) {
        if (changed++ > 0) {
          text[length++] = ' ';
        }
        writeChange(i, after[i]);
        last = i;
      }
    }
    return changed == 1 ? finish(last + 1, before[from + last] - after[last]) : finish(-1, -1);
  }

  public boolean addPointing(int index) {
    if (!hasRoom()) {
      return false;
    }
    writePile(index);
    System.arraycopy(POINT, 0, text, length, POINT.length);
    length += POINT.length;
    return finish(-1, -1);
  }

  private boolean hasRoom() {
    truncated = size >= limit || length >= LONGEST_TEXT;
    return !truncated;
  }

  private void writeChange(int index, long left) {
    writePile(index);
    writeNumber(left);
  }

  /** Leaves room for a number and a separator after it. */
  private void writePile(int index) {
    reserve(2 * (LONGEST_NUMBER + 1));
    writeNumber(index + 1L);
    text[length++] = ':';
  }

  private void reserve(int bytes) {
    if (length + bytes > text.length) {
      text = Arrays.copyOf(text, 2 * text.length);
    }
  }

  private void writeNumber(long number) {
    // 1233 / 4096 is just under log10(2), so this guess is right or one short.
    int digits = ((64 - Long.numberOfLeadingZeros(number | 1)) * 1233) >>> 12;
    digits += (number | 1) >= POWERS_OF_TEN[digits] ? 1 : 0;
    long rest = number;
    for (int at = length + digits - 1; at >= length; at--) {
      long tenth = rest / 10;
      text[at] = (byte) ('0' + rest - 10 * tenth);
      rest = tenth;
    }
    length += digits;
  }

  private boolean finish(int pile, long take) {
    if (size == piles.length) {
      piles = Arrays.copyOf(piles, 2 * size);
      takes = Arrays.copyOf(takes, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size + 1);
    }
    piles[size] = pile;
    takes[size] = take;
    starts[++size] = length;
    return true;
  }
}
