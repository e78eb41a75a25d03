package dev.nimsum.api;

/** Who wins with perfect play. */
public enum Winner {
  /** The player to move. */
  FIRST,
  /** The other player. */
  SECOND
}
