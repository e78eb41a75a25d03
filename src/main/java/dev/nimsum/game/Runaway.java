package dev.nimsum.game;

import dev.nimsum.error.UsageException;

/**
 * Rules of the user's that exit, do not return, or take all memory. Other failures are passed over
 * on positions that no row has; this one is too costly to meet twice.
 */
public final class Runaway extends UsageException {
  public Runaway(String message) {
    super(message);
  }
}
