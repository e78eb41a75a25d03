package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Refusal;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.solver.SolverAnswers;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.process.Program;
import dev.nimsum.sample.SampleRequest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to run a solver. */
@Heading("Running a solver")
final class SolverOptions {
  /** The options that mean nothing without a solver. */
  static final List<String> LIMITS =
      List.of(
          "--time-limit",
          "--memory-limit",
          "--batch-size",
          "--max-failures",
          "--max-slowdown",
          "--min-size",
          "--min-piles");

  private static final int MOST_SECONDS = 1_000_000;
  private static final int MOST_MEBIBYTES = 1 << 30;
  private static final int LARGEST_BATCH = 1_000_000;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description =
          "The time for one run of the solver; in jsonl and for a class, for one answer (default: 10).")
  double seconds = Program.DEFAULT_SECONDS;

  @Option(
      names = "--memory-limit",
      paramLabel = "MIB",
      description =
          "The memory for the solver and its child processes together (default: no limit).")
  @Nullable Long mebibytes;

  @Option(
      names = "--batch-size",
      paramLabel = "N",
      description =
          "The cases in one run of the solver (default: 10000, and fewer for a slow solver).")
  @Nullable Integer batchSize;

  @Option(
      names = "--max-failures",
      paramLabel = "N",
      description =
          "Skip the rest after N failed cases (default: only after many crashes or timeouts).")
  @Nullable Long maxFailures;

  @Option(
      names = "--max-slowdown",
      paramLabel = "X",
      description =
          "Fail a solver that needs more than X times the CPU time that it needed in --baseline, on the same rows.")
  @Nullable Double maxSlowdown;

  @Option(
      names = "--min-size",
      paramLabel = "N",
      description =
          "When a failing case is made smaller, keep each pile at N or more (default: from --size, or the input).")
  @Nullable Long minSize;

  @Option(
      names = "--min-piles",
      paramLabel = "N",
      description =
          "When a failing case is made smaller, keep N piles or more (default: from --piles, or the input).")
  @Nullable Integer minPiles;

  void check() {

    if (!(seconds >= 0.001 && seconds <= MOST_SECONDS)) {
      throw Refusal.BAD_SETTING.because(
          "--time-limit is %s; it must be from 0.001 to %s seconds", seconds, MOST_SECONDS);
    }
    if (maxSlowdown != null && !(maxSlowdown >= 1 && Double.isFinite(maxSlowdown))) {
      throw Refusal.BAD_SETTING.because(
          "--max-slowdown is %s; it must be 1 or more, such as 1.5 for half as much time again",
          maxSlowdown);
    }
    Options.checkRange("--memory-limit", mebibytes, 1, MOST_MEBIBYTES);
    Options.checkRange("--batch-size", batchSize, 1, LARGEST_BATCH);
    Options.checkRange("--max-failures", maxFailures, 1, Long.MAX_VALUE);
    Options.checkRange("--min-size", minSize, 0, Long.MAX_VALUE);
    Options.checkRange("--min-piles", minPiles, 0, Integer.MAX_VALUE);
  }

  /** Shrinking stays within the {@code stated} ranges. */
  SolverAnswers answers(
      AnswerOptions solver,
      Problem problem,
      SuppliedTests tests,
      SampleRequest.Shape stated,
      @Nullable Integer casesPerFile) {
    int mostCases =
        Math.min(
            Objects.requireNonNullElse(batchSize, LARGEST_BATCH),
            Objects.requireNonNullElse(casesPerFile, LARGEST_BATCH));
    // A batch within a stated total is a valid test, which must not be made smaller for a solver.
    int unlimited =
        problem.constraints().totalPiles() == null ? 0 : BatchChecker.DEFAULT_BATCH_SIZE;
    List<Program> programs =
        solver.className != null
            ? List.of(program(solver.className, true, problem))
            : solver.commands.stream().map(command -> program(command, false, problem)).toList();
    return new SolverAnswers(
        Entrant.of(programs),
        problem,
        tests,
        batchSize == null && casesPerFile == null ? unlimited : mostCases,
        Objects.requireNonNullElse(maxFailures, 0L),
        minSize != null || stated.size() == null ? minSize : Long.valueOf(stated.size().min()),
        minPiles != null || stated.piles() == null
            ? minPiles
            : Integer.valueOf((int) stated.piles().min()));
  }

  Program program(String command, boolean isClass, Problem problem) {
    return new Program(
        command,
        isClass,
        problem.protocol(),
        Duration.ofMillis(Math.round(seconds * 1000)),
        Objects.requireNonNullElse(mebibytes, 0L));
  }
}
