package dev.nimsum.play;

import dev.nimsum.theory.MoveSet;

/** Whether a game's params are the set of the numbers of stones that a move may take. */
public enum TakeSet {
  /** The game has no params, or they mean something else. */
  NONE,
  /** The params list the set, as {@code 1..3,7} does. */
  FINITE,
  /** The params name the set, as {@code squares} does. */
  INFINITE;

  public static TakeSet of(MoveSet set) {
    return set.largest() > 0 ? FINITE : INFINITE;
  }
}
