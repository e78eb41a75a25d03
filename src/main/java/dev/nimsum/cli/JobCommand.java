package dev.nimsum.cli;

import dev.nimsum.commit.AlreadyDone;
import dev.nimsum.job.run.ExitCode;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Summary;
import dev.nimsum.job.run.SummaryCopy;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that runs on Spark, and whose summary is written however it ends. */
abstract class JobCommand implements Callable<Integer> {
  private static volatile boolean sparkStarted;

  @Spec CommandSpec spec;
  @ParentCommand Main main;

  @Option(
      names = "--summary",
      paramLabel = "PATH",
      description = "Also write the summary here, whatever the outcome.")
  @Nullable String summaryPath;

  /** Refuses options that contradict each other, before Spark is started. */
  void check() {}

  abstract ExitCode run(JobRun run) throws IOException;

  @Override
  public final Integer call() {
    String application = application();
    Summary summary = newSummary(spec.name());
    SummaryCopy copy = new SummaryCopy(summaryPath, application);
    JobRun run = null;
    try {
      check();
      sparkStarted = true;
      run = JobRun.start(spec.name(), summary, main.verbose);
      if (application != null) {
        run.hadoop().set(AlreadyDone.APPLICATION_SETTING, application);
      }
      copy.check(run);
      ExitCode exit = run(run);
      copy.write(summary.toJson());
      return exit.number();
    } catch (AlreadyDone earlier) {
      copy.write(earlier.summary());
      System.err.println("nimsum: " + earlier.getMessage());
      return earlier.exitCode();
    } catch (Throwable e) {
      // A failed task arrives as a checked SparkException, which no method declares.
      Failure failure = run == null ? Failure.of(e) : Failure.of(e, run.memory()::explains);
      if (application != null) {
        failure = YarnDriver.explain(failure);
      }
      summary.end(failure.exit());
      summary.put("job_seconds", run == null ? 0.0 : run.seconds());
      summary.put("error", failure.message());
      copy.write(summary.toJson());
      return main.report(failure, e);
    } finally {
      if (run != null) {
        run.memory().close();
      }
    }
  }

  private static Summary newSummary(String command) {
    Summary summary = new Summary(command);
    if (application() != null) {
      summary.put(AlreadyDone.APPLICATION_FIELD, application());
    }
    return summary;
  }

  /** The id of the application, if this is its driver in YARN's cluster mode. */
  static @Nullable String application() {
    return System.getProperty("spark.yarn.app.id");
  }

  static boolean hasStartedSpark() {
    return sparkStarted;
  }

  /** Writes the summary of a command line that could not be parsed, if it asks for one. */
  static void recordRefusal(String[] arguments, String message) {
    String path = RawOptions.value(arguments, "--summary");
    Optional<String> job =
        Stream.of(arguments).filter(List.of("label", "verify", "generate")::contains).findFirst();
    if (path != null && job.isPresent()) {
      Summary summary = newSummary(job.get());
      summary.end(ExitCode.REFUSED);
      summary.put("error", message);
      new SummaryCopy(path, application()).write(summary.toJson());
    }
  }

  static void stopSpark() {
    if (sparkStarted) {
      JobRun.stopSpark();
    }
  }
}
