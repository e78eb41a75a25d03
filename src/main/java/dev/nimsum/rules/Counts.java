package dev.nimsum.rules;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;

/** Arithmetic on numbers of moves, which rejects the row rather than overflow. */
public final class Counts {
  private Counts() {}

  /** Neither is negative. */
  public static long add(long one, long other) {
    return checked(one + other, 0);
  }

  public static long multiply(long one, long other) {
    return checked(one * other, Math.multiplyHigh(one, other));
  }

  private static long checked(long low, long high) {
    if (low < 0 || high != 0) {
      throw new Rejection(
          Reason.COUNT_TOO_LARGE,
          Message.of(
              "a number%s is past 2^63-1; leave its column out, or take smaller piles",
              Message.EMPTY.hint(" that %s asks for", Setting.ADD)));
    }
    return low;
  }
}
