package dev.nimsum.solve;

/** How far a formula of the user's is compared with the rules on a row's own position. */
public enum Scrutiny {
  /** Only if the position's hash chooses it, so that a job keeps its speed. */
  SOME_ROWS(0),
  EVERY_ROW(1 << 9),
  /** As far as is worth it where a command has one position to answer. */
  ONLY_ROW(1 << 20);

  private final int moves;

  Scrutiny(int moves) {
    this.moves = moves;
  }

  /** The moves of a part that are looked through at least. */
  public int moves() {
    return moves;
  }
}
