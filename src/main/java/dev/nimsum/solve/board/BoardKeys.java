package dev.nimsum.solve.board;

import dev.nimsum.solve.search.Keys;

/**
 * The key of a region. Its cells go row by row into planes, one for each bit of their codes. A
 * short key has the height, the width, whether there is a second plane, and the planes. A long one
 * has a word for the shape, and then whole words for each plane.
 */
final class BoardKeys {
  private static final int SIDE_BITS = 6;
  private static final int SIDE = (1 << SIDE_BITS) - 1;
  private static final int SHAPE_BITS = 2 * SIDE_BITS + 1;
  private static final int CELL_BITS = Long.SIZE - 1 - SHAPE_BITS;

  private BoardKeys() {}

  /** Adds a region of up to 64 cells and two planes. {@code body} is scratch space. */
  static void add(int height, int width, long low, long high, long[] body, Keys out) {
    int cells = height * width;
    int planes = high == 0 ? 1 : 2;
    if (cells * planes <= CELL_BITS) {
      long shape = (planes - 1L) << (2 * SIDE_BITS) | height << SIDE_BITS | width;
      out.add((low | high << cells) << SHAPE_BITS | shape);
    } else {
      body[0] = shape(height, width, planes);
      body[1] = low;
      body[2] = high;
      out.add(body, 1 + planes);
    }
  }

  /** The first word in the body of a long key. */
  static long shape(int height, int width, int planes) {
    return (long) planes << Integer.SIZE | (long) height << Short.SIZE | width;
  }

  static int height(long[] keys, int at) {
    return Keys.isShort(keys[at])
        ? (int) (keys[at] >>> SIDE_BITS) & SIDE
        : (char) (keys[at + 1] >>> Short.SIZE);
  }

  static int width(long[] keys, int at) {
    return Keys.isShort(keys[at]) ? (int) keys[at] & SIDE : (char) keys[at + 1];
  }

  static int planes(long[] keys, int at) {
    return Keys.isShort(keys[at])
        ? 1 + ((int) (keys[at] >>> (2 * SIDE_BITS)) & 1)
        : (int) (keys[at + 1] >>> Integer.SIZE);
  }

  /** The words that one plane of so many cells takes. */
  static int wordsFor(int cells) {
    return (cells + Long.SIZE - 1) / Long.SIZE;
  }

  /** One word of one plane, of a region that has so many cells. */
  static long word(long[] keys, int at, int cells, int plane, int word) {
    return Keys.isShort(keys[at])
        ? keys[at] >>> (SHAPE_BITS + plane * cells) & (-1L >>> -cells)
        : keys[at + 2 + plane * wordsFor(cells) + word];
  }
}
