package dev.nimsum.game;

/**
 * What a game may do to help {@code generate}. Without it, positions are drawn until one has the
 * wanted outcome, which is enough for a game in which both outcomes are frequent.
 */
public interface Sampler {
  /**
   * Changes one or more random piles so that the wanted outcome is likely, favouring no place among
   * them. It may fail or leave the range: the caller checks, and draws again.
   */
  default void steer(long[] piles, int count, boolean losing, Dice dice) {}

  /** The largest pile to draw if the user names none. */
  default long usualLargestPile() {
    return 1000;
  }
}
