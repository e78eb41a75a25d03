package dev.nimsum.job;

/** Which winning moves a label lists. */
public enum Moves {
  NONE,
  ONE,
  ALL
}
