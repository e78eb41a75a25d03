package dev.nimsum.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** Whether {@code --max-slowdown} tells a slower solver from noise. It throws if it does not. */
record Slowdown(Commands start) {
  private static final int SAME_RUNS = 10;
  private static final int SLOW_RUNS = 2;

  /** Its command takes one more word: how often to do its work. */
  private record Solver(String name, String command, int largestPile) {}

  /** Prints a table of its own, and so leaves nothing to compare. */
  Comparison run() throws IOException, InterruptedException {
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    Path script = start.home().resolve("src/bench/python/mex_tables.py");
    List<Solver> solvers =
        List.of(
            new Solver(
                "C++", Commands.quote(start.compile("src/bench/cpp/tables.cpp", "-O2")), 40_000),
            new Solver("Python", Commands.quote(python) + " " + Commands.quote(script), 400));
    System.out.println("### --max-slowdown 1.5\n");
    System.out.println(
        "| solver | baseline, s | work | passed | first ratio | least ratio | timed again | load |");
    System.out.println("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    boolean isRight = true;
    for (Solver solver : solvers) {
      Path baseline = start.output().resolveSibling("baseline");
      verify(solver, 1, baseline);
      isRight &= passes(solver, 1, SAME_RUNS, baseline) == SAME_RUNS;
      isRight &= passes(solver, 3, SLOW_RUNS, baseline) == 0;
      Entry.delete(baseline);
    }
    if (!isRight) {
      throw new IllegalStateException("the same solver failed, or a slower one passed");
    }
    return new Comparison("", List.of());
  }

  private int passes(Solver solver, int work, int runs, Path baseline)
      throws IOException, InterruptedException {
    double before = Entry.summary(baseline).at("/solvers/0/cpu_seconds").asDouble();
    DoubleSummaryStatistics first = new DoubleSummaryStatistics();
    DoubleSummaryStatistics least = new DoubleSummaryStatistics();
    int passed = 0;
    int timedAgain = 0;
    for (int run = 0; run < runs; run++) {
      int exit =
          verify(solver, work, start.output(), "--max-slowdown=1.5", "--baseline=" + baseline);
      JsonNode result = Entry.summary(start.output()).at("/solvers/0");
      passed += exit == 0 ? 1 : 0;
      timedAgain += result.at("/speed/measurements").asInt() > 1 ? 1 : 0;
      first.accept(result.required("cpu_seconds").asDouble() / before);
      least.accept(result.requiredAt("/speed/least_cpu_seconds").asDouble() / before);
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f | %d | %d of %d | %.2f to %.2f | %.2f to %.2f | %d | %.1f |%n",
        solver.name(),
        before,
        work,
        passed,
        runs,
        first.getMin(),
        first.getMax(),
        least.getMin(),
        least.getMax(),
        timedAgain,
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    return passed;
  }

  /** Returns the exit code of a job in which every answer was right. */
  private int verify(Solver solver, int work, Path output, String... options)
      throws IOException, InterruptedException {
    Entry.delete(output);
    List<String> command =
        Commands.words(
            start.home().resolve("jobs/nimsum"),
            "verify",
            "--variant=subtraction:2,5,7",
            "--rows=2000",
            "--seed=1",
            "--piles=1..5",
            "--size=1.." + solver.largestPile(),
            "--protocol=cases",
            "--time-limit=60",
            "--solver=" + solver.command() + " " + work,
            "--output=" + output);
    command.addAll(List.of(options));
    Path log = output.resolveSibling("stderr");
    int exit =
        Entry.builder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(log.toFile())
            .start()
            .waitFor();
    if (exit > 1 || Entry.summary(output).required("rows_wrong").asLong() > 0) {
      throw new IllegalStateException(
          "%s exited with %d:%n%s".formatted(solver.name(), exit, Files.readString(log)));
    }
    return exit;
  }
}
