package dev.nimsum.solve;

/** The chance, and the range of piles, with which a game shapes a random position. */
public interface Dice {
  long smallestPile();

  long largestPile();

  /** A number from {@code least} to {@code most}, each as likely; neither is negative. */
  long between(long least, long most);

  default long pile() {
    return between(smallestPile(), largestPile());
  }

  default int index(int count) {
    return (int) between(0, count - 1);
  }

  default boolean allows(long pile) {
    return pile >= smallestPile() && pile <= largestPile();
  }
}
