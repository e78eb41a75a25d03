package dev.nimsum.judge.grade;

import org.jspecify.annotations.Nullable;

/**
 * What someone says about one case, as they wrote it. A part is null if it is not to be checked,
 * and empty if it is to be checked but was left blank.
 *
 * @param isImpossibleTake whether the move is a take, put in words, that the piles do not allow
 */
public record GivenAnswer(
    @Nullable String winner,
    @Nullable String grundy,
    @Nullable String move,
    boolean isImpossibleTake) {

  public GivenAnswer(@Nullable String winner, @Nullable String grundy, @Nullable String move) {
    this(winner, grundy, move, false);
  }
}
