package dev.nimsum.label;

import dev.nimsum.solve.MoveList;

/** How many winning moves a label lists. */
public enum Moves {
  NONE,
  ONE,
  ALL;

  /** The most moves to look for, where a list holds up to {@code most}. */
  int limit(int most) {
    return switch (this) {
      case NONE -> 0;
      case ONE -> MoveList.FIRST;
      case ALL -> most;
    };
  }
}
