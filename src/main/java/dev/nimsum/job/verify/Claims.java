package dev.nimsum.job.verify;

/**
 * An answer that says only who wins or what the Grundy value is, as one number: that value, or a
 * negative code. Most answers are such claims and are right, and then they are only counted.
 */
public final class Claims {
  /** For any other answer. It never holds. */
  public static final long NONE = -3;

  private static final long SECOND_WINS = -2;
  private static final long FIRST_WINS = -1;

  private Claims() {}

  public static long ofWinner(boolean firstWins) {
    return firstWins ? FIRST_WINS : SECOND_WINS;
  }

  /** Who wins cannot be foreseen, so that decides no branch. */
  static boolean holds(long claim, long value, boolean isGrundy) {
    return claim >= 0
        ? isGrundy && claim == value
        : claim == SECOND_WINS + (Long.signum(value) & 1);
  }
}
