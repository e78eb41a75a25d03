package dev.nimsum.solve;

/** A solver whose values come from a formula of the user's, so that no label goes untested. */
public interface Unproven {
  /**
   * Tests the formula at the size of a position whose value it has given.
   *
   * @return whether the formula was compared with the rules on this very position
   * @throws dev.nimsum.error.UsageException if they disagree
   * @throws dev.nimsum.error.Rejection if nothing can be compared
   */
  boolean check(long[] piles, int from, int to, Scrutiny scrutiny);
}
