package dev.nimsum.sql.row;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.error.Wording;

/**
 * The errors that end a query. They are spelled out, since Spark shows an exception's own message.
 * They hold no class of nimsum's, not even as a cause: a Spark Connect server could not read that
 * from a task, and would report only "UnknownReason".
 */
public final class QueryFailure {
  private QueryFailure() {}

  public static IllegalArgumentException of(UsageException refused, Wording wording) {
    return new IllegalArgumentException(
        "%s [%s]".formatted(refused.message().in(wording), refused.code()));
  }

  /** The {@code advice} says how such a row could pass. */
  public static IllegalArgumentException of(
      String place, Rejection rejection, Wording wording, String advice) {
    return new IllegalArgumentException(
        "%s: %s [%s]. %s"
            .formatted(place, rejection.message().in(wording), rejection.code(), advice));
  }
}
