package dev.nimsum.rules;

import java.util.function.Consumer;

/**
 * Receives from a game the moves whose first change is to one pile of a position. Each subclass
 * wants them for one purpose, and skips the parts of a range that it has no use for.
 */
public abstract class PositionOptions implements PileOptions {
  private final long[] piles;
  private final int index;

  protected PositionOptions(long[] piles, int index) {
    this.piles = piles;
    this.index = index;
  }

  /** Gives an action every move, perhaps some twice. */
  public static void forEach(Ruleset rules, long[] piles, Consumer<Move> action) {
    for (int at = rules.nextPlace(piles, 0); at >= 0; at = rules.nextPlace(piles, at + 1)) {
      forEachAt(rules, piles, at, action);
    }
  }

  /** The same for the moves that start at one part. */
  public static void forEachAt(Ruleset rules, long[] piles, int index, Consumer<Move> action) {
    rules.listOptions(
        piles,
        index,
        new PositionOptions(piles, index) {
          @Override
          public void add(Move move) {
            action.accept(move);
          }
        });
  }

  /** Any move may be given as it is. */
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
