package dev.nimsum.judge;

import org.jspecify.annotations.Nullable;

/**
 * What someone says about one case, as they wrote it. A part is null if it is not to be checked,
 * and empty if it is to be checked but was left blank.
 *
 * @param isImpossibleTake whether the move is a take, put in words, that the piles do not allow
 */
public record SolverAnswer(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    boolean isImpossibleTake) {

  public SolverAnswer(@Nullable String winner, @Nullable String grundy, @Nullable String move) {
    this(winner, grundy, move, false);
  }
}
