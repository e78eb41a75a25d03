package dev.nimsum.judge.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.judge.grade.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A solver's output, one line at a time. Lines come before whatever the solver did after them, so
 * that no verdict depends on who was quicker.
 */
final class SolverLines {
  private final SolverProcess solver;
  private final GameClock clock;
  private final long mostBytes;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private byte[] chunk = {};
  private int at;
  private boolean hasEnded;
  private boolean hasPrinted;
  private @Nullable Verdict fault;

  /** No more than {@code mostBytes} may stand between two lines that count. */
  SolverLines(SolverProcess solver, Duration limit, long mostBytes) {
    this.solver = solver;
    this.clock = new GameClock(solver, limit);
    this.mostBytes = mostBytes;
  }

  /** The next line that counts, stripped. Null if the solver has exited or has a {@link #fault}. */
  @Nullable String next(BooleanSupplier blankCounts) throws IOException {
    long passed = 0;
    boolean hasMetBlank = false;
    while (at < chunk.length || fill()) {
      if (++passed > mostBytes) {
        fault = Verdict.OUTPUT_LIMIT;
        return null;
      }
      if (chunk[at++] != '\n') {
        line.write(chunk[at - 1]);
        continue;
      }
      String text = takeLine();
      if (!text.isEmpty() || (!hasMetBlank && blankCounts.getAsBoolean())) {
        return text;
      }
      hasMetBlank = true;
    }
    // A last line needs no line end.
    String rest = fault == null ? takeLine() : "";
    return rest.isEmpty() ? null : rest;
  }

  /** What has come of a line that is not finished, which is then forgotten. */
  String takeLine() {
    String text = line.toString(UTF_8).replace("\uFEFF", "").strip();
    line.reset();
    return text;
  }

  private boolean fill() throws IOException {
    if (hasEnded) {
      return false;
    }
    long start = System.nanoTime();
    fault = solver.awaitOutput(clock.longestWait());
    long waited = System.nanoTime() - start;
    chunk = fault == null ? solver.takeOutput() : new byte[0];
    hasPrinted |= chunk.length > 0;
    clock.add(waited, chunk.length == 0);
    fault = fault == null && clock.isUp() ? Verdict.TIME_LIMIT : fault;
    hasEnded = chunk.length == 0 || fault != null;
    at = hasEnded ? chunk.length : 0;
    return !hasEnded;
  }

  /** The limit that the solver broke, or {@link Verdict#CRASH}, or null. */
  @Nullable Verdict fault() {
    return fault;
  }

  boolean hasPrinted() {
    return hasPrinted;
  }

  long nanos() {
    return clock.nanos();
  }
}
