package dev.nimsum.game;

/** What a game ignores about a list of piles. */
public enum Symmetry {
  ORDER_AND_EMPTY_PILES,
  ORDER,
  EMPTY_PILES_AT_THE_END,
  NOTHING;

  public boolean ignoresOrder() {
    return this == ORDER_AND_EMPTY_PILES || this == ORDER;
  }

  /** Whether a position stays the same if an empty pile is added at its end. */
  public boolean ignoresPadding() {
    return this == ORDER_AND_EMPTY_PILES || this == EMPTY_PILES_AT_THE_END;
  }
}
