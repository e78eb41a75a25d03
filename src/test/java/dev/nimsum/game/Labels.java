package dev.nimsum.game;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;

/** Labels single positions for tests. */
public final class Labels {
  private Labels() {}

  /** With up to {@code moveLimit} winning moves. */
  public static Label of(Game game, long[] piles, int moveLimit) {
    return BatchOfOne.labelOf(game, piles).findMoves(moveLimit);
  }
}
