package dev.nimsum.solve;

/**
 * What a solver may do to help {@code generate}. Without it, positions are drawn until one has the
 * wanted outcome, which is enough for a game in which both outcomes are frequent.
 */
public interface Sampler {
  /** The usual ranges of a game whose positions are searched whole. */
  int LARGEST_SEARCHED = 12;

  int MOST_SEARCHED = 4;

  /**
   * Changes one or more random piles so that the wanted outcome is likely, favouring no place among
   * them. It may fail or leave the range: the caller checks, and draws again.
   */
  default void steer(long[] piles, int count, boolean losing, Dice dice) {}

  /** The largest pile to draw if the user names none. */
  default long usualLargestPile() {
    return 1000;
  }

  /** The most piles to draw if the user names no range. */
  default int usualMostPiles() {
    return 10;
  }

  /**
   * The most piles to draw from a range that starts at {@code fewest}, where the game takes more.
   */
  default long mostPiles(long fewest) {
    return Long.MAX_VALUE;
  }
}
