package dev.nimsum.judge.process;

import dev.nimsum.judge.grade.Verdict;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One live solver. Other threads do all that can block on a pipe, so every wait has an end. */
final class SolverProcess implements Closeable, CpuClock {
  private static final long POLL_NANOS = Duration.ofMillis(20).toNanos();
  private static final long GRACE_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long DRAIN_NANOS = Duration.ofSeconds(10).toNanos();
  private static final int KEPT_ERROR_BYTES = 1 << 16;

  private final Process process;
  private final ProcessTracker tracker;
  private final Executor threads;
  private final long memoryBytes;
  private final Semaphore activity = new Semaphore(0);
  private final PipeBuffer output = new PipeBuffer(KEPT_ERROR_BYTES, false, activity::release);

  /** The last lines are those that explain a crash. */
  private final PipeBuffer errors = new PipeBuffer(KEPT_ERROR_BYTES, true, activity::release);

  private CompletableFuture<?> writing = CompletableFuture.completedFuture(null);
  private boolean inputEnded;
  private boolean killed;
  private long cpuNanos;
  private boolean answeredOnlyAtEnd;
  private long nextMemoryCheck = System.nanoTime() + POLL_NANOS;

  SolverProcess(Process process, ProcessTracker tracker, Executor threads, long memoryBytes) {
    this.process = process;
    this.tracker = tracker;
    this.threads = threads;
    this.memoryBytes = memoryBytes;
    threads.execute(() -> output.drain(process.getInputStream()));
    threads.execute(() -> errors.drain(process.getErrorStream()));
    threads.execute(this::announceExit);
  }

  void send(byte[] input, long outputLimit) {
    output.limit(outputLimit);
    write(pipe -> pipe.write(input));
  }

  void endInput() {
    inputEnded = true;
    write(OutputStream::close);
  }

  /** Waits for the solver to exit, and returns the limit it broke or {@link Verdict#CRASH}. */
  @Nullable Verdict awaitExit(Duration limit) throws IOException {
    long start = System.nanoTime();
    while (process.isAlive()) {
      Verdict broken = brokenLimit(System.nanoTime() - start > limit.toNanos());
      if (broken != null) {
        return broken;
      }
      pause(POLL_NANOS);
    }
    close();
    if (output.overflowed()) {
      return Verdict.OUTPUT_LIMIT;
    }
    return process.exitValue() == 0 ? null : Verdict.CRASH;
  }

  /** Like {@link #awaitExit} for a solver that may stay up: the limit is on each line. */
  @Nullable Verdict awaitLines(int wanted, Duration limit) throws IOException {
    long start = System.nanoTime();
    long lastLine = start;
    int lines = 0;
    while (process.isAlive()) {
      if (output.lines() > lines) {
        lines = output.lines();
        lastLine = System.nanoTime();
      }
      long silence = System.nanoTime() - lastLine;
      // Surplus lines and exit codes come just after the last answer.
      long grace = inputEnded ? GRACE_NANOS : Math.min(POLL_NANOS, (lastLine - start) / 10);
      Verdict broken = brokenLimit(lines < wanted && silence > limit.toNanos());
      if (broken != null || (lines == wanted && silence >= grace)) {
        return broken;
      }
      if (lines > wanted) {
        return Verdict.TOO_MANY_ANSWERS;
      }
      // A solver that never flushes lets go of its answers only when its input ends.
      if (!inputEnded && silence > limit.toNanos() / 2 && lines < wanted) {
        answeredOnlyAtEnd = true;
        endInput();
      }
      pause(lines == wanted ? Math.min(POLL_NANOS, grace) : POLL_NANOS);
    }
    return awaitExit(limit);
  }

  /** Like {@link #awaitExit}, but null as long as there is output to take. */
  @Nullable Verdict awaitOutput(Duration limit) throws IOException {
    long start = System.nanoTime();
    Verdict fault = null;
    while (fault == null && output.isEmpty() && process.isAlive()) {
      pause(POLL_NANOS);
      fault = brokenLimit(System.nanoTime() - start > limit.toNanos());
    }
    fault = fault == null && output.isEmpty() ? awaitExit(limit) : fault;
    return output.isEmpty() || fault == Verdict.MEMORY_LIMIT ? fault : null;
  }

  boolean takesMoreInput() {
    return !inputEnded && process.isAlive();
  }

  boolean answeredOnlyAtEnd() {
    return answeredOnlyAtEnd;
  }

  /** Only after a {@link Verdict#CRASH}. */
  int exitCode() {
    return process.exitValue();
  }

  @Override
  public long cpuNanos() {
    cpuNanos = killed ? cpuNanos : Math.max(cpuNanos, tracker.cpuNanos(process));
    return cpuNanos;
  }

  byte[] takeOutput() {
    return output.take();
  }

  byte[] takeErrors() {
    return errors.take();
  }

  /** Kills whatever is left, which also frees the pipes that children held, and reads the rest. */
  @Override
  public void close() throws IOException {
    if (!killed) {
      killed = true;
      cpuNanos = Math.max(cpuNanos, tracker.kill(process));
    }
    endInput();
    long start = System.nanoTime();
    while (!(output.ended() && errors.ended()) && System.nanoTime() - start < DRAIN_NANOS) {
      pause(POLL_NANOS);
    }
  }

  private @Nullable Verdict brokenLimit(boolean late) {
    if (output.overflowed()) {
      return Verdict.OUTPUT_LIMIT;
    }
    if (memoryBytes > 0 && System.nanoTime() - nextMemoryCheck > 0) {
      if (tracker.residentBytes(process) > memoryBytes) {
        return Verdict.MEMORY_LIMIT;
      }
      nextMemoryCheck = System.nanoTime() + POLL_NANOS;
    }
    return late ? Verdict.TIME_LIMIT : null;
  }

  private void pause(long nanos) throws InterruptedIOException {
    try {
      if (activity.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
        activity.drainPermits();
      }
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for the solver");
    }
  }

  private void announceExit() {
    try {
      process.waitFor();
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
    }
    activity.release();
  }

  private void write(PipeAction action) {
    Runnable attempt =
        () -> {
          try {
            action.apply(process.getOutputStream());
            process.getOutputStream().flush();
          } catch (IOException stoppedReading) {
            // A solver may ignore its input; only its answers are judged.
          }
        };
    writing = writing.thenRunAsync(attempt, threads);
  }

  private interface PipeAction {
    void apply(OutputStream pipe) throws IOException;
  }
}
