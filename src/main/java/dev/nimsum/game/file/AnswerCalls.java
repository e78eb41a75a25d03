package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;

/**
 * What a rule file's {@code answer} may call. The file imports it and does not inherit it, so that
 * it may have a {@code valueOf} of its own.
 */
public final class AnswerCalls {
  /** A call costs about so many turns of a loop, and a loop of calls must end as soon. */
  private static final int STEPS_A_CALL = 16;

  private AnswerCalls() {}

  /** 0 for a lost position, and else its Grundy value, or 1 in a game with none. */
  public static long valueOf(long... piles) {
    RuleWatch watch = RuleWatch.ofThisThread();
    if (!(watch.argument() instanceof Argument.ToAnswer asked)) {
      throw new IllegalStateException("valueOf is called outside answer");
    }
    check(piles, asked.width());
    Meter meter = watch.meter;
    meter.charge(STEPS_A_CALL + piles.length);
    int line = meter.line;
    try {
      long value = asked.values().applyAsLong(piles);
      meter.line = line;
      return value;
    } catch (RuntimeException | OutOfMemoryError e) {
      throw RuleBody.escape(e, meter);
    }
  }

  private static void check(long[] piles, int width) {
    boolean isNegative = false;
    for (long number : piles) {
      isNegative |= number < 0;
    }
    if (isNegative || piles.length % width != 0) {
      throw new IllegalArgumentException(
          "valueOf gets %s, which %s"
              .formatted(
                  Rejection.show(piles),
                  isNegative
                      ? "has a negative number"
                      : "is no whole number of parts of " + width));
    }
  }
}
