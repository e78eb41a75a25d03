package dev.nimsum.game;

/** Which winning moves a label lists. */
public enum Moves {
  NONE,
  ONE,
  ALL
}
