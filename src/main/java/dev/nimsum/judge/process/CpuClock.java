package dev.nimsum.judge.process;

/** The CPU time of one start of a solver, with all the processes that it starts in turn. */
public interface CpuClock {
  /** The time so far. While the solver lives, each call has to look at its processes. */
  long cpuNanos();
}
