package dev.nimsum.label;

import dev.nimsum.error.Rejection;
import dev.nimsum.play.Game;
import org.jspecify.annotations.Nullable;

/**
 * A batch of positions as the {@link Kernel} reads it: each row's piles are a slice of one array.
 */
public interface Positions {
  /** Deals with one row, or throws a {@link Rejection}. */
  interface RowTask {
    void run(Game game, int row);
  }

  long[] piles();

  /** The same as bytes, if they all fit and each row has one. A word more may be read. */
  default byte @Nullable [] narrowPiles() {
    return null;
  }

  /** By row, the index of its first pile. */
  int[] starts();

  /** By row, the index after its last pile. */
  int[] ends();

  /** Notes why a row has no answer. */
  void reject(int row, Rejection rejection);

  /**
   * Runs a task on the first {@code count} rows, and rejects those for which it fails. Leaves the
   * others at the array's start, and counts them.
   */
  default int keep(Game game, int[] rows, int count, RowTask task) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      try {
        task.run(game, row);
        rows[kept++] = row;
      } catch (Rejection rejection) {
        reject(row, rejection);
      }
    }
    return kept;
  }
}
