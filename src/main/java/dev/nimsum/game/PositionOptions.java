package dev.nimsum.game;

import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Receives from a game the moves whose first change is to one pile of a position. It either lists
 * them all, or looks for one of them and skips whatever cannot be that one.
 */
public final class PositionOptions implements PileOptions {
  private final long[] piles;
  private final int index;
  private final @Nullable Move sought;
  private final SortedSet<Move> found = new TreeSet<>();

  private PositionOptions(long[] piles, int index, @Nullable Move sought) {
    this.piles = piles;
    this.index = index;
    this.sought = sought;
  }

  /** The moves that start at one pile, in order and each once. */
  static SortedSet<Move> list(Game game, long[] piles, int index) {
    return new PositionOptions(piles, index, null).ask(game);
  }

  static boolean include(Game game, long[] piles, Move move) {
    return !new PositionOptions(piles, move.index(), move).ask(game).isEmpty();
  }

  private SortedSet<Move> ask(Game game) {
    game.listOptions(piles, index, this);
    return found;
  }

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

  private void add(Move move) {
    if (sought == null || move.compareTo(sought) == 0) {
      found.add(move);
    }
  }

  @Override
  public void eachSize(int part, long least, long most, LongConsumer action) {
    if (sought == null) {
      PileOptions.super.eachSize(part, least, most, action);
    } else if (sought.part(part) >= least && sought.part(part) <= most) {
      action.accept(sought.part(part));
    }
  }

  @Override
  public void leaveAnyOf(int count, IntToLongFunction size) {
    if (sought == null || count == 0) {
      PileOptions.super.leaveAnyOf(count, size);
      return;
    }
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (size.applyAsLong(middle) < sought.part(0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    leave(size.applyAsLong(low));
  }
}
