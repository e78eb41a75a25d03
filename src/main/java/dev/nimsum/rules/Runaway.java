package dev.nimsum.rules;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;

/**
 * Rules of the user's that exit, do not return, or take all memory. Other failures are passed over
 * on positions that no row has; this one is too costly to meet twice.
 */
public final class Runaway extends UsageException {
  public Runaway(Message message) {
    super(Refusal.BAD_RULES, message);
  }
}
