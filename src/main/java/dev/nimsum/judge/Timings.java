package dev.nimsum.judge;

import java.io.Serializable;

/** How long the runs of a solver took, process start included. */
public final class Timings implements Serializable {
  private final long[] runsByBits = new long[Long.SIZE];
  private long runs;
  private long cases;
  private long totalNanos;
  private long longestNanos;
  private long cpuNanos;
  private long starts;
  private boolean hasGaps;

  void add(int casesInRun, long nanos) {
    runsByBits[Long.SIZE - Long.numberOfLeadingZeros(nanos / 1_000_000)]++;
    runs++;
    cases += casesInRun;
    totalNanos += nanos;
    longestNanos = Math.max(longestNanos, nanos);
  }

  void addCpu(long nanos) {
    cpuNanos += nanos;
  }

  void addStart() {
    starts++;
  }

  /** Notes a batch that failed as a whole, or was not run. */
  void addGap() {
    hasGaps = true;
  }

  public void addAll(Timings other) {
    for (int bits = 0; bits < runsByBits.length; bits++) {
      runsByBits[bits] += other.runsByBits[bits];
    }
    runs += other.runs;
    cases += other.cases;
    cpuNanos += other.cpuNanos;
    starts += other.starts;
    hasGaps |= other.hasGaps;
    totalNanos += other.totalNanos;
    longestNanos = Math.max(longestNanos, other.longestNanos);
  }

  /** Entry {@code b} counts the runs that took under 2^b ms, and no less than half of that. */
  public long[] histogram() {
    return runsByBits.clone();
  }

  public long runs() {
    return runs;
  }

  /** Fewer than the runs, if the solver stays up between them. */
  public long starts() {
    return starts;
  }

  /** Whether there were batches, and each of them was run and answered to its end. */
  public boolean isComplete() {
    return runs > 0 && !hasGaps;
  }

  public long cases() {
    return cases;
  }

  public double totalSeconds() {
    return totalNanos / 1e9;
  }

  /** User plus system time, of the solver and all the processes that it started. */
  public double cpuSeconds() {
    return cpuNanos / 1e9;
  }

  public double longestSeconds() {
    return longestNanos / 1e9;
  }
}
