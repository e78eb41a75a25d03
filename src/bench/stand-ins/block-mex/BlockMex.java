package dev.nimsum.theory;

/** Leaves every set to its table. */
public final class BlockMex {
  private BlockMex() {}

  public static boolean suits(MoveSet set, long largestPile) {
    return false;
  }
}
