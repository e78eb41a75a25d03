package dev.nimsum.bench;

import java.util.Arrays;

/**
 * Nimber search written for Cram and impartial Clobber alone, with nimsum's method and order of
 * moves. A board is a word of live cells and a word of colours, a region's key is one word, and
 * nothing is allocated while it searches.
 */
public final class BitboardSolver {
  private static final int TABLE_BITS = 21;
  private static final int SHAPE_BITS = 10;
  private static final int MOST_PARTS = 6;
  private static final int MOST_OPTIONS = 128;
  private static final int DEEPEST = 64;

  /** An option's words are its count of unsolved parts, the XOR of the others, and their keys. */
  private static final int OPTION_WORDS = 2 + MOST_PARTS;

  private final boolean isCram;
  private final long[] firstColumn = new long[Integer.SIZE];

  /** Pairs of a key and its fact: the complement of its value, or a mask of values it has not. */
  private final long[] table = new long[2 << TABLE_BITS];

  private final long[][] options = new long[DEEPEST][MOST_OPTIONS * OPTION_WORDS];
  private final int[][] orders = new int[DEEPEST][MOST_OPTIONS];

  // What the options of the region in hand have shown.
  private int open;
  private int seen;
  private boolean hasUnsolved;

  private BitboardSolver(boolean isCram) {
    this.isCram = isCram;
    for (int width = 1; width < firstColumn.length; width++) {
      for (int cell = 0; cell < Long.SIZE; cell += width) {
        firstColumn[width] |= 1L << cell;
      }
    }
  }

  /** Prints the value of a full board. Arguments: cram or clobber, the height and the width. */
  public static void main(String[] arguments) {
    BitboardSolver solver = new BitboardSolver(arguments[0].equals("cram"));
    int height = Integer.parseInt(arguments[1]);
    int width = Integer.parseInt(arguments[2]);
    long colours = 0;
    for (int cell = 0; cell < height * width && !solver.isCram; cell++) {
      colours |= (cell / width + cell % width) % 2L << cell;
    }
    long board = solver.key((1L << (height * width)) - 1, colours, width);
    System.out.println("grundy: " + solver.value(board, 0));
  }

  private int value(long key, int depth) {
    int value = 0;
    while (!has(key, value, depth)) {
      value++;
    }
    return value;
  }

  private boolean has(long key, int value, int depth) {
    int fact = fact(key);
    boolean isBounded = false;
    while (fact >= 0 && (fact >> value & 1) == 0) {
      int least = Integer.numberOfTrailingZeros(~fact);
      int sought = isBounded ? least : value;
      if (isBounded && least == value) {
        fact = ~value;
      } else if (!list(key, sought, depth)) {
        fact |= seen;
      } else if (!hasUnsolved) {
        fact = ~Integer.numberOfTrailingZeros(~seen);
      } else {
        fact |= seen;
        if (anyOptionHas(sought, depth)) {
          fact |= 1 << sought;
        } else if (sought == Integer.numberOfTrailingZeros(~fact)) {
          fact = ~sought;
        } else {
          isBounded = true;
        }
      }
      int slot = slot(key);
      table[slot] = key;
      table[slot + 1] = fact;
    }
    return fact == ~value;
  }

  private boolean anyOptionHas(int value, int depth) {
    long[] words = options[depth];
    int[] order = orders[depth];
    int count = open;
    for (int i = 0; i < count; i++) {
      order[i] = rank(words[i * OPTION_WORDS + 2]) * MOST_OPTIONS + i;
    }
    Arrays.sort(order, 0, count);
    for (int i = 0; i < count; i++) {
      int at = order[i] % MOST_OPTIONS * OPTION_WORDS;
      int rest = value ^ (int) words[at + 1];
      for (int part = 1; part < words[at]; part++) {
        rest ^= value(words[at + 2 + part], depth + 1);
      }
      if (has(words[at + 2], rest, depth + 1)) {
        return true;
      }
    }
    return false;
  }

  /** Looks up the options, and returns false as soon as one is known to have the value. */
  private boolean list(long key, int sought, int depth) {
    int width = width(key);
    long live = live(key);
    long colours = key >>> SHAPE_BITS >>> cells(key);
    long across =
        live & (live & ~firstColumn[width]) >>> 1 & (isCram ? -1 : colours ^ colours >>> 1);
    long down = live & live >>> width & (isCram ? -1 : colours ^ colours >>> width);
    open = 0;
    seen = 0;
    hasUnsolved = false;
    for (long starts = across | down; starts != 0; starts &= starts - 1) {
      long cell = starts & -starts;
      if ((down & cell) != 0) {
        play(live, colours, width, cell, cell << width, sought, options[depth]);
      }
      if ((across & cell) != 0) {
        play(live, colours, width, cell, cell << 1, sought, options[depth]);
      }
      if ((seen >> sought & 1) != 0) {
        return false;
      }
    }
    return true;
  }

  private void play(
      long live, long colours, int width, long one, long other, int sought, long[] words) {
    if (isCram) {
      lookUp(live ^ one ^ other, 0, width, sought, words);
    } else {
      lookUp(live ^ one, colours ^ other, width, sought, words);
      lookUp(live ^ other, colours ^ one, width, sought, words);
    }
  }

  private void lookUp(long live, long colours, int width, int sought, long[] words) {
    int at = open * OPTION_WORDS;
    long notFirst = ~firstColumn[width];
    int unsolved = 0;
    int value = 0;
    int lastFact = 0;
    for (long rest = live; rest != 0; ) {
      long region = rest & -rest;
      for (long before = 0; region != before; ) {
        before = region;
        region |= (region << 1 & notFirst) | (region & notFirst) >>> 1;
        region = (region | before << width | before >>> width) & rest;
      }
      rest ^= region;
      // A lone cell has no move.
      long key = Long.bitCount(region) == 1 ? 0 : key(region, colours & region, width);
      int fact = key == 0 ? ~0 : fact(key);
      if (fact < 0) {
        value ^= ~fact;
      } else {
        lastFact = fact;
        words[at + 2 + unsolved] = key;
        if (unsolved > 0 && rank(key) > rank(words[at + 2])) {
          words[at + 2 + unsolved] = words[at + 2];
          words[at + 2] = key;
        }
        unsolved++;
      }
    }
    if (unsolved == 0) {
      seen |= 1 << value;
      return;
    }
    hasUnsolved = true;
    if (unsolved > 1 || (lastFact >> (sought ^ value) & 1) == 0) {
      words[at] = unsolved;
      words[at + 1] = value;
      open++;
    }
  }

  private int fact(long key) {
    return (int) table[slot(key) + 1];
  }

  private int slot(long key) {
    int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> -TABLE_BITS) * 2;
    while (table[slot] != key && table[slot] != 0) {
      slot = (slot + 2) & (table.length - 1);
    }
    return slot;
  }

  /** Crops a region, and takes the least of the ways to lay it no higher than wide. */
  private long key(long region, long colours, int boardWidth) {
    int start = Long.numberOfTrailingZeros(region) / boardWidth * boardWidth;
    long columns = 0;
    int height = 0;
    for (long rest = region >>> start; rest != 0; rest >>>= boardWidth, height++) {
      columns |= rest & ((1L << boardWidth) - 1);
    }
    start += Long.numberOfTrailingZeros(columns);
    int width = Long.bitCount(columns);
    long live = narrowed(region >>> start, height, boardWidth, width);
    long own = narrowed(colours >>> start, height, boardWidth, width);
    long least = height <= width ? leastMirror(live, own, height, width) : Long.MAX_VALUE;
    if (height >= width) {
      least =
          Math.min(
              least,
              leastMirror(
                  transposed(live, height, width), transposed(own, height, width), width, height));
    }
    return least << SHAPE_BITS
        | Math.min(height, width) << (SHAPE_BITS / 2)
        | Math.max(height, width);
  }

  private static long narrowed(long plane, int height, int from, int to) {
    long cells = from == to ? plane : 0;
    for (int row = 0; row < height && from != to && plane != 0; row++) {
      cells |= (plane >>> (row * from) & ((1L << to) - 1)) << (row * to);
    }
    return cells;
  }

  private long leastMirror(long live, long colours, int height, int width) {
    int cells = height * width;
    long board = live | colours << cells;
    long rows = ((1L << width) - 1) * (isCram ? 1 : 1 + (1L << cells));
    long flipped = 0;
    for (int row = 0; row < height; row++) {
      flipped = flipped << width | (board >>> (row * width) & rows);
    }
    return Math.min(
        Math.min(board, flipped), Math.min(backwards(board, cells), backwards(flipped, cells)));
  }

  private long backwards(long board, int cells) {
    long reversed = Long.reverse(board);
    return reversed >>> -cells | (isCram ? 0 : reversed << cells >>> -cells << cells);
  }

  private static long transposed(long plane, int height, int width) {
    long turned = 0;
    for (int row = 0; row < height && plane != 0; row++) {
      for (long rest = plane >>> (row * width) & ((1L << width) - 1); rest != 0; rest &= rest - 1) {
        turned |= 1L << (Long.numberOfTrailingZeros(rest) * height + row);
      }
    }
    return turned;
  }

  /** Fewer cells go first, and then fewer shared edges. */
  private int rank(long key) {
    long live = live(key);
    return Long.bitCount(live) * MOST_OPTIONS
        + Long.bitCount(live & (live & ~firstColumn[width(key)]) >>> 1)
        + Long.bitCount(live & live >>> width(key));
  }

  private static int width(long key) {
    return (int) key & 31;
  }

  private static int cells(long key) {
    return ((int) key >> (SHAPE_BITS / 2) & 31) * width(key);
  }

  private static long live(long key) {
    return key >>> SHAPE_BITS & ((1L << cells(key)) - 1);
  }
}
