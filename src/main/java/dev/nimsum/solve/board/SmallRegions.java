package dev.nimsum.solve.board;

import dev.nimsum.solve.search.Keys;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Makes the keys of boards that have up to 64 cells with codes below 4. Such a board is two words,
 * with a bit for each cell, so a step of the work covers all cells at once. It serves one thread.
 */
final class SmallRegions {
  static final int MOST_CELLS = Long.SIZE;
  static final int MOST_PLANES = 2;

  /** By the width of a board, the cells of its first column. */
  private static final long[] FIRST_COLUMN =
      IntStream.rangeClosed(0, MOST_CELLS)
          .mapToLong(
              width ->
                  LongStream.range(0, MOST_CELLS)
                      .filter(cell -> width > 0 && cell % width == 0)
                      .reduce(0, (cells, cell) -> cells | 1L << cell))
          .toArray();

  private final Alphabet alphabet;
  private final boolean isSymmetric;
  private final long[] body = new long[1 + MOST_PLANES];

  // A board whose planes are known. A move leaves most of its rows as they are.
  private char[][] model = {};
  private long modelLow;
  private long modelHigh;

  // The least of the ways to lay the region in hand.
  private long leastLow;
  private long leastHigh;

  SmallRegions(Alphabet alphabet, boolean isSymmetric) {
    this.alphabet = alphabet;
    this.isSymmetric = isSymmetric;
  }

  /** Says that the next boards will be like this one, which nobody changes. */
  void expect(char[][] board, long low, long high) {
    model = board;
    modelLow = low;
    modelHigh = high;
  }

  /** Adds the regions of a board, or returns false if it is not one of these. */
  boolean split(char[][] board, Keys out) {
    int width = board[0].length;
    if (board.length * width > MOST_CELLS) {
      return false;
    }
    boolean isAlike = model.length == board.length && model[0].length == width;
    long low = isAlike ? modelLow : 0;
    long high = isAlike ? modelHigh : 0;
    int[] codes = alphabet.codes();
    for (int row = 0; row < board.length; row++) {
      char[] cells = board[row];
      if (isAlike && Arrays.equals(cells, model[row])) {
        continue;
      }
      long rowLow = 0;
      long rowHigh = 0;
      for (int column = width - 1; column >= 0; column--) {
        int code = cells[column] < codes.length ? codes[cells[column]] : Alphabet.NEW;
        if (code >> MOST_PLANES != 0) {
          return false;
        }
        rowLow = rowLow << 1 | (code & 1);
        rowHigh = rowHigh << 1 | (code >> 1);
      }
      long others = ~(-1L >>> -width << (row * width));
      low = (low & others) | rowLow << (row * width);
      high = (high & others) | rowHigh << (row * width);
    }
    if (alphabet.hasDead()) {
      split(low, high, width, out);
    } else {
      add(board.length, width, low, high, out);
    }
    return true;
  }

  private void split(long low, long high, int width, Keys out) {
    long notFirst = ~FIRST_COLUMN[width];
    // A board that is 64 wide has one row, and a shift by 64 does nothing.
    for (long live = low | high; live != 0; ) {
      long region = live & -live;
      for (long before = 0; region != before; ) {
        before = region;
        region |= (region << 1 & notFirst) | (region & notFirst) >>> 1;
        region = (region | before << width | before >>> width) & live;
      }
      live ^= region;
      crop(low & region, high & region, width, out);
    }
  }

  private void crop(long low, long high, int boardWidth, Keys out) {
    long region = low | high;
    long row = -1L >>> -boardWidth;
    int start = 0;
    while ((region >>> start & row) == 0) {
      start += boardWidth;
    }
    int height = 0;
    long columns = 0;
    for (long rest = region >>> start; rest != 0; rest = rest >>> 1 >>> (boardWidth - 1)) {
      columns |= rest & row;
      height++;
    }
    start += Long.numberOfTrailingZeros(columns);
    int width = Long.bitCount(columns);
    add(
        height,
        width,
        narrowed(low >>> start, height, boardWidth, width),
        narrowed(high >>> start, height, boardWidth, width),
        out);
  }

  private static long narrowed(long plane, int height, int from, int to) {
    if (from == to || plane == 0) {
      return plane;
    }
    long cells = 0;
    for (int row = 0; row < height; row++) {
      cells |= (plane >>> (row * from) & (-1L >>> -to)) << (row * to);
    }
    return cells;
  }

  /** Adds a region that is cropped already. */
  void add(int height, int width, long low, long high, Keys out) {
    if (!isSymmetric) {
      BoardKeys.add(height, width, low, high, body, out);
      return;
    }
    leastLow = Long.MAX_VALUE;
    leastHigh = Long.MAX_VALUE;
    if (height <= width) {
      tryMirrors(height, width, low, high);
    }
    if (height >= width) {
      tryMirrors(width, height, transposed(low, height, width), transposed(high, height, width));
    }
    BoardKeys.add(Math.min(height, width), Math.max(height, width), leastLow, leastHigh, body, out);
  }

  /** Reading the cells backwards turns a board by half. */
  private void tryMirrors(int height, int width, long low, long high) {
    int cells = height * width;
    long flippedLow = upsideDown(low, height, width);
    long flippedHigh = high == 0 ? 0 : upsideDown(high, height, width);
    keepIfLeast(low, high);
    keepIfLeast(flippedLow, flippedHigh);
    keepIfLeast(backwards(low, cells), backwards(high, cells));
    keepIfLeast(backwards(flippedLow, cells), backwards(flippedHigh, cells));
  }

  private void keepIfLeast(long low, long high) {
    leastHigh = low == leastLow ? Math.min(high, leastHigh) : low < leastLow ? high : leastHigh;
    leastLow = Math.min(low, leastLow);
  }

  private static long backwards(long plane, int cells) {
    return plane == 0 ? 0 : Long.reverse(plane) >>> -cells;
  }

  private static long upsideDown(long plane, int height, int width) {
    long flipped = 0;
    for (int row = 0; row < height; row++) {
      flipped = flipped << width | (plane >>> (row * width) & (-1L >>> -width));
    }
    return flipped;
  }

  private static long transposed(long plane, int height, int width) {
    long turned = 0;
    for (int row = 0; row < height && plane != 0; row++) {
      for (long rest = plane >>> (row * width) & (-1L >>> -width); rest != 0; rest &= rest - 1) {
        turned |= 1L << (Long.numberOfTrailingZeros(rest) * height + row);
      }
    }
    return turned;
  }

  /** How many edges these cells share. */
  static int sharedEdges(long cells, int width) {
    return Long.bitCount(cells & (cells & ~FIRST_COLUMN[width]) >>> 1)
        + Long.bitCount(cells & cells >>> 1 >>> (width - 1));
  }
}
