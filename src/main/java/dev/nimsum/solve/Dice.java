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

  default void shuffle(long[] piles, int count) {
    for (int i = count - 1; i > 0; i--) {
      int other = index(i + 1);
      long pile = piles[i];
      piles[i] = piles[other];
      piles[other] = pile;
    }
  }

  default boolean allows(long pile) {
    return pile >= smallestPile() && pile <= largestPile();
  }
}
