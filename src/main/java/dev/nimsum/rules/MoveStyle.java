package dev.nimsum.rules;

/** What the moves of a game mean, which decides how they are written and put into words. */
public enum MoveStyle {
  /** Stones leave a pile, or it is split. */
  TAKES,
  /** A pile is pointed at, and the other player takes from it. */
  POINTS,
  /** Stones go from a pile to the one before it. */
  STEPS,
  /** A token goes to another node. */
  TOKENS,
  /** A number turns into others. Where a 0 would get lost, the move is the position after it. */
  NUMBERS,
  /** Every move is the position after it. */
  POSITIONS,
  /** Every move is the boards after it. */
  BOARDS,
  /** The player called {@code first} does not make the first move, so has none to name. */
  UNNAMED;

  /** False if the numbers of a position are not stones, so that no move can be given as a take. */
  public boolean takesStones() {
    return this != TOKENS && this != NUMBERS && this != BOARDS;
  }

  /** Whether some moves are the position after them. */
  public boolean writesPositions() {
    return this == NUMBERS || writesOnlyPositions();
  }

  public boolean writesOnlyPositions() {
    return this == POSITIONS || this == BOARDS;
  }

  /** How many stones a move takes out of the game if it is a plain removal, else -1. */
  public long takeOf(long[] piles, Move move) {
    return this == TAKES && move.size() == 1 ? move.takeFrom(piles[move.index()]) : -1;
  }
}
