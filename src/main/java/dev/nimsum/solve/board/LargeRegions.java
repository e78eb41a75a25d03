package dev.nimsum.solve.board;

import dev.nimsum.solve.search.Keys;
import java.util.Arrays;

/** Makes the keys of any board, cell by cell. It serves one thread. */
final class LargeRegions {
  /** A way to read a region: where to start, and the steps along a row and to the next one. */
  private record Reading(int height, int width, int start, int across, int down) {
    Reading mirrored() {
      return new Reading(height, width, start + (width - 1) * across, -across, down);
    }

    Reading upsideDown() {
      return new Reading(height, width, start + (height - 1) * down, across, -down);
    }

    Reading transposed() {
      return new Reading(width, height, start, down, across);
    }
  }

  private final Alphabet alphabet;
  private final boolean isSymmetric;
  private final SmallRegions small;

  /** The codes of the cells that are in no region yet, inside a frame of dead ones. */
  private char[] left = {};

  /** The codes of the region in hand, at the same places. */
  private char[] region = {};

  /** Where the runs of its rows start and end. */
  private int[] runs = {};

  private long[] body = {};

  LargeRegions(Alphabet alphabet, boolean isSymmetric, SmallRegions small) {
    this.alphabet = alphabet;
    this.isSymmetric = isSymmetric;
    this.small = small;
  }

  void split(char[][] board, Keys out) {
    int stride = board[0].length + 1;
    int end = (board.length + 2) * stride;
    if (left.length < end) {
      left = new char[end];
      region = new char[end];
      runs = new int[2 * end];
    }
    char[] codes = alphabet.hasDead() ? left : region;
    int all = 0;
    for (int row = 0; row < board.length; row++) {
      all |= alphabet.encode(board[row], codes, (row + 1) * stride);
    }
    if (!alphabet.hasDead()) {
      add(new Reading(board.length, stride - 1, stride, 1, stride), all, out);
      return;
    }
    for (int cell = stride; cell < end - stride; cell++) {
      if (left[cell] != 0) {
        addRegionAt(cell, stride, out);
      }
    }
  }

  /** The cell is in its first row. Both grids are all dead again once every region is added. */
  private void addRegionAt(int first, int stride, Keys out) {
    int count = takeRun(first, 0);
    int all = 0;
    int last = first;
    int leftmost = stride;
    int rightmost = 0;
    for (int i = 0; i < count; i += 2) {
      int start = runs[i];
      int end = runs[i + 1];
      for (int cell = start; cell < end; cell++) {
        all |= region[cell];
        count = left[cell - stride] == 0 ? count : takeRun(cell - stride, count);
        count = left[cell + stride] == 0 ? count : takeRun(cell + stride, count);
      }
      last = Math.max(last, start);
      leftmost = Math.min(leftmost, start % stride);
      rightmost = Math.max(rightmost, (end - 1) % stride);
    }
    int top = first / stride;
    int height = last / stride - top + 1;
    add(
        new Reading(height, rightmost - leftmost + 1, top * stride + leftmost, 1, stride),
        all,
        out);
    for (int i = 0; i < count; i += 2) {
      Arrays.fill(region, runs[i], runs[i + 1], (char) 0);
    }
  }

  /** Moves the cells that are in a line with this one into the region. */
  private int takeRun(int cell, int count) {
    int start = cell;
    while (left[start - 1] != 0) {
      start--;
    }
    int end = cell + 1;
    while (left[end] != 0) {
      end++;
    }
    System.arraycopy(left, start, region, start, end - start);
    Arrays.fill(left, start, end, (char) 0);
    runs[count] = start;
    runs[count + 1] = end;
    return count + 2;
  }

  private void add(Reading given, int allCodes, Keys out) {
    int cells = given.height * given.width;
    int planes = Integer.SIZE - Integer.numberOfLeadingZeros(allCodes | 1);
    if (cells <= SmallRegions.MOST_CELLS && planes <= SmallRegions.MOST_PLANES) {
      pack(given, SmallRegions.MOST_PLANES);
      small.add(given.height, given.width, body[1], body[2], out);
    } else {
      int count = pack(isSymmetric ? least(given) : given, planes);
      out.add(body, count);
    }
  }

  private Reading least(Reading given) {
    Reading wide = given.height > given.width ? given.transposed() : given;
    Reading least = leastMirror(wide);
    return given.height == given.width ? lesser(least, leastMirror(wide.transposed())) : least;
  }

  private Reading leastMirror(Reading reading) {
    Reading least = lesser(reading, reading.mirrored());
    if (reading.height == 1) {
      return least;
    }
    return lesser(least, lesser(reading.upsideDown(), reading.upsideDown().mirrored()));
  }

  private Reading lesser(Reading one, Reading other) {
    for (int row = 0; row < one.height; row++) {
      for (int column = 0; column < one.width; column++) {
        int order = codeAt(one, row, column) - codeAt(other, row, column);
        if (order != 0) {
          return order < 0 ? one : other;
        }
      }
    }
    return one;
  }

  private int codeAt(Reading reading, int row, int column) {
    return region[reading.start + row * reading.down + column * reading.across];
  }

  /** Fills the body of a long key, and returns its length. */
  private int pack(Reading reading, int planes) {
    int words = BoardKeys.wordsFor(reading.height * reading.width);
    int count = 1 + planes * words;
    if (body.length < count) {
      body = new long[count];
    }
    body[0] = BoardKeys.shape(reading.height, reading.width, planes);
    for (int plane = 0; plane < planes; plane++) {
      int bit = (1 + plane * words) * Long.SIZE;
      long word = 0;
      for (int row = 0; row < reading.height; row++) {
        int cell = reading.start + row * reading.down;
        for (int column = 0; column < reading.width; column++, cell += reading.across) {
          word |= (region[cell] >> plane & 1L) << bit;
          if ((++bit & (Long.SIZE - 1)) == 0) {
            body[bit / Long.SIZE - 1] = word;
            word = 0;
          }
        }
      }
      if (bit % Long.SIZE != 0) {
        body[bit / Long.SIZE] = word;
      }
    }
    return count;
  }
}
