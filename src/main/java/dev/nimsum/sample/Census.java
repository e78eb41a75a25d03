package dev.nimsum.sample;

import java.io.Serializable;

/** Numbers every position of a space, or one of each set of equivalent ones. */
interface Census extends Serializable {
  /** Any size from here on is given as this. */
  long UNCOUNTED = 1_000_000_000_000_000_000L;

  /** If that is more than {@code most}, it may be given as {@link #UNCOUNTED}. */
  long size(long most);

  /** Writes the position of a number below a size that was counted. */
  void get(long number, Draft draft);

  /** Whether it gives each position in only one of its orders, of which any other would do. */
  default boolean isAscending() {
    return false;
  }
}
