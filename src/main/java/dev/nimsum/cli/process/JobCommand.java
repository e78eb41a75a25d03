package dev.nimsum.cli.process;

import dev.nimsum.cli.syntax.Options;
import dev.nimsum.commit.guard.AlreadyDone;
import dev.nimsum.commit.guard.SummaryFile;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.error.Message;
import dev.nimsum.error.UserError;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Summary;
import dev.nimsum.monitor.JobDescription;
import dev.nimsum.storage.Credentials;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that runs on Spark, and whose summary is written however it ends. */
public abstract class JobCommand implements Callable<Integer> {

  @Spec protected CommandSpec spec;
  @ParentCommand private Supplier<Invocation> parent;

  @Option(
      names = "--summary",
      paramLabel = "PATH",
      description = "Also write the job's summary, as JSON, to this file, whatever the outcome.")
  @Nullable String summaryPath;

  /** Refuses options that contradict each other, before Spark is started. */
  protected void check() {}

  protected abstract Outcome run(JobRun run) throws IOException;

  @Override
  public final Integer call() {
    Invocation invocation = parent.get();
    Summary summary = invocation.newSummary(spec.name());
    JobRun run = null;
    MemoryWatch memory = null;
    try {
      check();
      CompletableFuture<Void> warmUp =
          namesTable() ? TableWarmUp.start() : CompletableFuture.completedFuture(null);
      run =
          new JobRun(
              invocation.startSpark(spec.name()).context(),
              summary,
              invocation.terminal,
              System.nanoTime());
      memory = new MemoryWatch(run.spark().sc());
      warmUp.join();
      if (summaryPath != null) {
        new SummaryFile(summaryPath, summary.run(), run.hadoop()).check();
      }
      Outcome outcome;
      try (JobDescription unused = JobDescription.ofCommand(run.spark(), spec.name())) {
        outcome = run(run);
      }
      invocation.terminal.show(outcome);
      saveSummary(invocation, summaryPath, summary.run(), summary.toJson());
      return outcome.exit().number();
    } catch (AlreadyDone earlier) {
      saveSummary(invocation, summaryPath, summary.run(), earlier.summary());
      invocation.terminal.note(Objects.toString(earlier.getMessage()));
      return earlier.exitCode();
    } catch (Throwable e) {
      // A failed task arrives as a checked SparkException, which no method declares.
      Failure failure =
          invocation.explain(memory == null ? Failure.of(e) : Failure.of(e, memory::explains));
      saveFailure(invocation, summaryPath, summary, failure, run == null ? 0.0 : run.seconds());
      return invocation.report(failure, e, spec.commandLine());
    } finally {
      if (memory != null) {
        memory.close();
      }
    }
  }

  private boolean namesTable() {
    return Stream.of("--input-table", "--output-table")
        .map(spec::findOption)
        .anyMatch(option -> option != null && option.getValue() != null);
  }

  /** Writes the summary of a command line that could not be parsed, if it asks for one. */
  public static void recordRefusal(Invocation invocation, String[] arguments, Failure failure) {
    String path = Options.value(arguments, "--summary");
    Optional<String> job =
        Stream.of(arguments).filter(List.of("label", "verify", "generate")::contains).findFirst();
    if (path != null && job.isPresent()) {
      saveFailure(invocation, path, invocation.newSummary(job.get()), failure, 0.0);
    }
  }

  private static void saveFailure(
      Invocation invocation,
      @Nullable String path,
      Summary summary,
      Failure failure,
      double seconds) {
    if (path != null) {
      summary.end(failure.exit(), seconds);
      summary.put("error", Credentials.outOfArgument(failure.message()));
      saveSummary(invocation, path, summary.run(), summary.toJson());
    }
  }

  /** The outcome of the job stands even if this fails, so a failure is only a warning. */
  private static void saveSummary(
      Invocation invocation, @Nullable String path, RunName run, byte[] json) {
    if (path == null) {
      return;
    }
    try {
      SparkDriver spark = invocation.spark;
      new SummaryFile(
              path,
              run,
              spark == null
                  ? SparkDriver.hadoopWithoutSpark()
                  : spark.context().hadoopConfiguration())
          .write(json);
    } catch (AlreadyDone e) {
      // The outcome of an earlier attempt is never replaced.
    } catch (IOException | RuntimeException e) {
      invocation.terminal.warn(
          Message.of(
              "the summary was not written to %s: %s",
              path, e instanceof UserError error ? error.message() : e.getMessage()));
    }
  }
}
