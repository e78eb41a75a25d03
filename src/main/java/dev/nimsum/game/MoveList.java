package dev.nimsum.game;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The winning moves of one position, as ASCII text. It is reused from row to row, and allocates
 * only to grow. Games add to it by a pile's index from 0, and stop once an add returns false. It
 * can also just count the moves.
 */
public final class MoveList {
  /** Once its text is this long the list is full, whatever its limit. */
  public static final int LONGEST_TEXT = 16 << 20;

  private static final byte[] POINT = "point".getBytes(US_ASCII);
  private static final int LONGEST_NUMBER = 19;
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(LONGEST_NUMBER).toArray();

  private byte[] text = new byte[128];
  private int[] starts = new int[5];
  private int[] piles = new int[4];
  private long[] takes = new long[4];
  private int length;
  private int size;
  private int limit = 1;
  private boolean truncated;
  private boolean counts;
  private long count;
  private long leastTake;

  /** Empties the list, which will then hold up to {@code limit} moves. */
  public void reset(int limit) {
    this.limit = limit;
    length = 0;
    size = 0;
    truncated = false;
    counts = false;
  }

  /** Empties the list, which will then hold no move but count them all. */
  void startCounting() {
    reset(0);
    counts = true;
    count = 0;
    leastTake = -1;
  }

  long count() {
    return count;
  }

  /** Of the plain removals that were counted; -1 if there were none. */
  long leastTake() {
    return leastTake;
  }

  private boolean counted(long take) {
    leastTake = take > 0 && Long.compareUnsigned(take, leastTake) < 0 ? take : leastTake;
    return counts;
  }

  /** How many more moves are of use, with one that shows that the list is cut short. */
  public int room() {
    return counts ? Integer.MAX_VALUE : (int) Math.min(Integer.MAX_VALUE, limit - size + 1L);
  }

  /** If so, a game need not add each of a great many moves: it can give their number. */
  public boolean onlyCounts() {
    return counts;
  }

  public void countMore(long moves) {
    count = Counts.add(count, moves);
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

  public Move move(int number) {
    return java.util.Objects.requireNonNull(Move.parse(toString(number)));
  }

  public List<String> toList() {
    return IntStream.range(0, size).mapToObj(this::toString).toList();
  }

  /** Adds any move, with what it takes if it is a plain removal, else -1. The others are faster. */
  public boolean add(Move move, long take) {
    if (!hasRoom()) {
      return counted(take);
    }
    write(move.toString().getBytes(US_ASCII));
    return finish(take < 0 ? -1 : move.index() + 1, take);
  }

  /** Adds a plain removal. */
  public boolean addTake(int index, long pile, long left) {
    if (!hasRoom()) {
      return counted(pile - left);
    }
    writeChange(index, left);
    return finish(index + 1, pile - left);
  }

  /** Adds the removals that leave any number from {@code least} to {@code most}. */
  public void addAnyTake(int index, long pile, long least, long most) {
    if (counts && least <= most) {
      countMore(most - least);
      addTake(index, pile, most);
    }
    for (long left = least; !counts && !truncated && left <= most; left++) {
      addTake(index, pile, left);
    }
  }

  /** Adds a move that is written like a removal but is none, as on a staircase or a graph. */
  public boolean addShift(int index, long left) {
    if (!hasRoom()) {
      return counts;
    }
    writeChange(index, left);
    return finish(-1, -1);
  }

  /** Adds a move that replaces a pile by two non-empty parts. */
  public boolean addSplit(int index, long smaller, long larger) {
    if (!hasRoom()) {
      return counts;
    }
    writeChange(index, smaller);
    reserve(LONGEST_NUMBER + 1);
    text[length++] = '+';
    writeNumber(larger);
    return finish(-1, -1);
  }

  /** Adds the move from one list of piles to another, of which at least one is smaller. */
  public boolean addTakes(long[] before, int from, long[] after) {
    if (!hasRoom()) {
      return counts;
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
      return counts;
    }
    writePile(index);
    write(POINT);
    return finish(-1, -1);
  }

  private boolean hasRoom() {
    if (counts) {
      countMore(1);
      return false;
    }
    truncated = size >= limit || length >= LONGEST_TEXT;
    return !truncated;
  }

  private void write(byte[] ascii) {
    reserve(ascii.length);
    System.arraycopy(ascii, 0, text, length, ascii.length);
    length += ascii.length;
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
      text = Arrays.copyOf(text, Math.max(2 * text.length, length + bytes));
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
