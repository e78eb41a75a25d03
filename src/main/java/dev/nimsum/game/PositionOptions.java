package dev.nimsum.game;

import java.util.function.Consumer;

/**
 * Receives from a game the moves whose first change is to one pile of a position. Each subclass
 * wants them for one purpose, and skips the parts of a range that it has no use for.
 */
public abstract class PositionOptions implements PileOptions {
  private final long[] piles;
  private final int index;

  PositionOptions(long[] piles, int index) {
    this.piles = piles;
    this.index = index;
  }

  /** Gives an action every move, perhaps some twice. */
  static void forEach(Game game, long[] piles, Consumer<Move> action) {
    for (int index = 0; index < game.places(piles); index++) {
      game.listOptions(
          piles,
          index,
          new PositionOptions(piles, index) {
            @Override
            public void add(Move move) {
              action.accept(move);
            }
          });
    }
  }

  /** Any move may be given as it is written. */
  public abstract void add(Move move);

  @Override
  public void leave(long... parts) {
    add(Move.replacing(index, parts));
  }

  /** A move may change this pile and later ones at once, and so lead to this position. */
  public void leavePosition(long... after) {
    add(Move.between(piles, after));
  }

  /** A move may point at the pile. */
  public void point() {
    add(Move.pointingAt(index));
  }
}
