package dev.nimsum.judge.process;

import java.time.Duration;

/**
 * The time that an interactive solver is charged: that for which nimsum has waited. On a busy
 * machine most of it goes into passing lines on, so the start of each wait is free, as far as the
 * solver's CPU time does not show that it was working.
 */
final class GameClock {
  private static final long FREE_NANOS = Duration.ofMillis(5).toNanos();
  private static final int CPU_READINGS_A_LIMIT = 10;

  private final CpuClock cpu;
  private final long limit;
  private long waited;
  private long pastFree;
  private long worked;
  private long nextCpuReading;

  GameClock(CpuClock cpu, Duration limit) {
    this.cpu = cpu;
    this.limit = limit.toNanos();
    nextCpuReading = this.limit;
  }

  Duration longestWait() {
    return Duration.ofNanos(limit - pastFree + FREE_NANOS);
  }

  /** Reading the CPU time is costly, and so is done only where it can decide. */
  void add(long waitNanos, boolean isLast) {
    waited += waitNanos;
    pastFree += Math.max(0, waitNanos - FREE_NANOS);
    if (isLast || waited > nextCpuReading) {
      worked = Math.min(waited, cpu.cpuNanos());
      nextCpuReading = waited + limit / CPU_READINGS_A_LIMIT;
    }
  }

  long nanos() {
    return Math.max(pastFree, worked);
  }

  boolean isUp() {
    return nanos() > limit;
  }
}
