package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.solver.SolverAnswers;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.process.Program;
import dev.nimsum.sample.SampleRequest;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A program or class to get answers from, and how to run it. */
@Heading("A solver")
final class SolverOptions {
  /** The options that mean nothing without a solver. */
  static final List<String> LIMITS =
      List.of(
          "--time-limit",
          "--memory-limit",
          "--batch-size",
          "--max-failures",
          "--min-size",
          "--min-piles");

  private static final int MOST_SECONDS = 1_000_000;
  private static final int MOST_MEBIBYTES = 1 << 30;
  private static final int LARGEST_BATCH = 1_000_000;

  @Option(
      names = "--solver",
      paramLabel = "COMMAND",
      description = "Run this shell command; ship its files to a cluster with Spark's --files.")
  @Nullable String command;

  @Option(
      names = "--solver-class",
      paramLabel = "NAME",
      description = "Run this dev.nimsum.spi.Solver; give its jar to Spark's --jars.")
  @Nullable String className;

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "For a run; in jsonl and for a class, for an answer (default: 10).")
  double seconds = Program.DEFAULT_SECONDS;

  @Option(
      names = "--memory-limit",
      paramLabel = "MIB",
      description = "For a solver and its children together (default: none).")
  @Nullable Long mebibytes;

  @Option(
      names = "--batch-size",
      paramLabel = "N",
      description = "Cases a run (default: 10000, and fewer for a slow solver).")
  @Nullable Integer batchSize;

  @Option(
      names = "--max-failures",
      paramLabel = "N",
      description = "Skip the rest after N failed cases (default: only if many runs break down).")
  @Nullable Long maxFailures;

  @Option(
      names = "--min-size",
      paramLabel = "N",
      description = "Shrink no pile below N (default: from --size, or the input).")
  @Nullable Long minSize;

  @Option(
      names = "--min-piles",
      paramLabel = "N",
      description = "Shrink to no fewer than N piles (default: from --piles, or the input).")
  @Nullable Integer minPiles;

  boolean isGiven() {
    return command != null || className != null;
  }

  void check() {
    if (command != null && className != null) {
      throw new UsageException("give either --solver or --solver-class, not both");
    }
    if (command != null && command.isBlank()) {
      throw new UsageException("--solver is empty; give the command that runs the solver");
    }

    if (!(seconds >= 0.001 && seconds <= MOST_SECONDS)) {
      throw new UsageException(
          "--time-limit is " + seconds + "; it must be from 0.001 to " + MOST_SECONDS + " seconds");
    }
    Options.checkRange("--memory-limit", mebibytes, 1, MOST_MEBIBYTES);
    Options.checkRange("--batch-size", batchSize, 1, LARGEST_BATCH);
    Options.checkRange("--max-failures", maxFailures, 1, Long.MAX_VALUE);
    Options.checkRange("--min-size", minSize, 0, Long.MAX_VALUE);
    Options.checkRange("--min-piles", minPiles, 0, Integer.MAX_VALUE);
  }

  /** Shrinking stays within the {@code stated} ranges. */
  SolverAnswers answers(
      Problem problem,
      SuppliedTests tests,
      SampleRequest.Shape stated,
      @Nullable Integer casesPerFile) {
    int mostCases =
        Math.min(
            Objects.requireNonNullElse(batchSize, LARGEST_BATCH),
            Objects.requireNonNullElse(casesPerFile, LARGEST_BATCH));
    Program program =
        new Program(
            Objects.requireNonNullElse(command, className),
            className != null,
            problem.protocol(),
            Duration.ofMillis(Math.round(seconds * 1000)),
            Objects.requireNonNullElse(mebibytes, 0L));
    return new SolverAnswers(
        program,
        problem,
        tests,
        batchSize == null && casesPerFile == null ? 0 : mostCases,
        Objects.requireNonNullElse(maxFailures, 0L),
        minSize != null || stated.size() == null ? minSize : Long.valueOf(stated.size().min()),
        minPiles != null || stated.piles() == null
            ? minPiles
            : Integer.valueOf((int) stated.piles().min()));
  }
}
