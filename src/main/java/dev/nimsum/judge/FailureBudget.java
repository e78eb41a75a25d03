package dev.nimsum.judge;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** When to give up on a solver. The tasks of one JVM share one budget. */
public final class FailureBudget implements Serializable {
  private static final int MOST_FAILED_RUNS = 1000;
  private static final Duration MOST_TIME_LOST = Duration.ofSeconds(30);

  private final long maxFailures;
  private final AtomicLong failures = new AtomicLong();
  private final AtomicLong failedRuns = new AtomicLong();
  private final AtomicLong nanosLost = new AtomicLong();

  /** With 0, wrong answers are all counted, as they cost nothing; only failed runs are bounded. */
  public FailureBudget(long maxFailures) {
    this.maxFailures = maxFailures;
  }

  void countWrongAnswer() {
    failures.incrementAndGet();
  }

  void countFailedRun(long nanosToFind) {
    failures.incrementAndGet();
    countSearch(nanosToFind);
  }

  /** For a failed run whose cases at fault are counted by themselves. */
  void countSearch(long nanosToFind) {
    failedRuns.incrementAndGet();
    nanosLost.addAndGet(nanosToFind);
  }

  public boolean isSpent() {
    return maxFailures > 0
        ? failures.get() >= maxFailures
        : failedRuns.get() >= MOST_FAILED_RUNS || nanosLost.get() >= MOST_TIME_LOST.toNanos();
  }
}
