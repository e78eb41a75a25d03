package dev.nimsum.game.file;

import org.jspecify.annotations.Nullable;

/**
 * Counts the steps that rule files take in one thread, and stops them when none is left. The public
 * methods are called by the code that {@link Metering} puts into the rules.
 */
public final class Meter {
  private static final ThreadLocal<Meter> OWN = ThreadLocal.withInitial(Meter::new);
  private static final int CELLS_A_STEP = 16;

  /** Rules may catch it, but then meet it again at their next step. */
  private static final class Halt extends Error {
    Halt() {
      super(null, null, false, false);
    }
  }

  /** Ends the work of {@link #ration}. */
  static final class Spent extends RuntimeException {
    Spent() {
      super(null, null, false, false);
    }
  }

  /** Negative once the rules must stop. */
  long left;

  /** The line of the last step, or 0 if memory ran out in nimsum's own code. */
  int line;

  /** Whether calls share the steps that are left, instead of having a limit each. */
  boolean isRationed;

  private volatile @Nullable Throwable fault;

  private Meter() {}

  public static Meter ofThisThread() {
    return OWN.get();
  }

  /** A turn of a loop, or a call. */
  public void step(int at) {
    line = at;
    charge(1);
  }

  /** A number of a range that is streamed. */
  public void pass(long number) {
    charge(1);
  }

  /** Returns the length of an array that is about to be made. */
  public int array(int at, int length) {
    line = at;
    charge(Math.max(0, length) / CELLS_A_STEP);
    return length;
  }

  /** Takes the place of {@code System.exit}. */
  public void exit(int status) {
    condemn(new Throwable("it calls exit(%s); let it return instead".formatted(status)));
    charge(0);
  }

  void charge(int steps) {
    left -= steps;
    if (left < 0) {
      throw new Halt();
    }
  }

  /** Stops the rules for good, at their next step. The reason's stack trace says where they are. */
  void condemn(Throwable reason) {
    fault = reason;
    left = -1;
  }

  /** Whether the rules have stopped for no other reason than that no step is left. */
  boolean isJustSpent() {
    return left < 0 && fault == null;
  }

  @Nullable Throwable takeFault() {
    Throwable found = fault;
    if (found != null) {
      fault = null;
    }
    return found;
  }

  /** Lets the work's calls take so many steps in all. Returns how many are left, or -1. */
  long ration(long steps, Runnable work) {
    long outer = left;
    boolean wasRationed = isRationed;
    left = steps;
    isRationed = true;
    try {
      work.run();
      return left;
    } catch (Spent spent) {
      return -1;
    } finally {
      left = outer;
      isRationed = wasRationed;
    }
  }
}
