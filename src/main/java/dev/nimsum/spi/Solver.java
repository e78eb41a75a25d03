package dev.nimsum.spi;

import org.jspecify.annotations.Nullable;

/**
 * A solver that the {@code verify} command checks as a class. The class must be public, with a
 * public constructor that takes no arguments.
 *
 * <p>It runs in a JVM of its own, where one instance is asked for many positions in turn by one
 * thread. It may print what it likes; an exception fails only the position at hand.
 */
@FunctionalInterface
public interface Solver {
  /**
   * Whether the player to move wins with perfect play.
   *
   * @param variant the canonical name, such as {@code subtraction}
   * @param params the canonical params, such as {@code 1..3,7}, or null if the game has none
   * @param piles the position, in an array that the solver may keep or change
   */
  boolean firstWins(String variant, @Nullable String params, long[] piles);
}
