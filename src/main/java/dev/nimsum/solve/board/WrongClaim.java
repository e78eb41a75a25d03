package dev.nimsum.solve.board;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;

/** A board has shown that {@code dead} or {@code symmetric} is wrong. */
public final class WrongClaim extends UsageException {
  WrongClaim(Message message) {
    super(Refusal.BAD_RULES, message);
  }
}
