package dev.nimsum.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** As {@link Solver}, for a game that is played on boards. A class may be both. */
@FunctionalInterface
public interface BoardSolver {
  /**
   * Whether the player to move wins with perfect play.
   *
   * @param variant the name that the rule file was given
   * @param params the canonical params, or null if the game has none
   * @param boards those that are played side by side, usually one. Each is an array of rows, which
   *     the solver may keep or change
   */
  boolean firstWins(String variant, @Nullable String params, List<char[][]> boards);
}
