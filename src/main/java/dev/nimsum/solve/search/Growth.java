package dev.nimsum.solve.search;

/**
 * Foresees the positions that a search will need, from how large a part it had settled after 2, 4,
 * 8 and so on. It assumes that they grow as a power of the size. In most games they grow faster, so
 * the forecast is rather too low.
 */
final class Growth {
  private static final int FEWEST_DOUBLINGS = 8;

  /** By the logarithm of the positions. */
  private final float[] largest = new float[Integer.SIZE + 8];

  private int level;

  void note(long positions, float size) {
    int reached =
        Math.min(largest.length - 1, Long.SIZE - 1 - Long.numberOfLeadingZeros(positions));
    for (; level < reached; level++) {
      largest[level + 1] = largest[level];
    }
    largest[level] = Math.max(largest[level], size);
  }

  /** For a part of this size; 0 if there is no telling. */
  double forecast(float size) {
    int earlier = level / 2;
    double now = largest[level] + 1;
    if (level < FEWEST_DOUBLINGS || largest[earlier] == 0 || largest[earlier] == largest[level]) {
      return 0;
    }
    double power = (level - earlier) * Math.log(2) / Math.log(now / largest[earlier]);
    return Math.pow(2, level) * Math.pow(size / now, power);
  }
}
