package dev.nimsum.cli;

import dev.nimsum.job.ExitCode;
import dev.nimsum.job.Run;
import dev.nimsum.job.Summary;
import dev.nimsum.job.SummaryCopy;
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
  private static boolean sparkStarted;

  @Spec CommandSpec spec;
  @ParentCommand Main main;

  @Option(
      names = "--summary",
      paramLabel = "PATH",
      description = "Also write the summary here, whatever the outcome.")
  @Nullable String summaryPath;

  /** Refuses options that contradict each other, before Spark is started. */
  void check() {}

  abstract ExitCode run(Run run) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Summary summary = new Summary(spec.name());
    SummaryCopy copy = new SummaryCopy(summaryPath);
    Run run = null;
    ExitCode exit;
    try {
      check();
      sparkStarted = true;
      run = Run.start(spec.name(), summary, main.verbose);
      copy.check(run);
      exit = run(run);
    } catch (Throwable e) {
      // A failed task arrives as a checked SparkException, which no method declares.
      Failure failure = Failure.of(e);
      summary.end(failure.exit());
      summary.put("job_seconds", run == null ? 0.0 : run.seconds());
      summary.put("error", failure.message());
      copy.write(summary);
      throw e;
    }
    copy.write(summary);
    return exit.number();
  }

  /** Writes the summary of a command line that could not be parsed, if it asks for one. */
  static void recordRefusal(String[] arguments, String message) {
    String path = RawOptions.value(arguments, "--summary");
    Optional<String> job =
        Stream.of(arguments).filter(List.of("label", "verify", "generate")::contains).findFirst();
    if (path != null && job.isPresent()) {
      Summary summary = new Summary(job.get());
      summary.end(ExitCode.REFUSED);
      summary.put("error", message);
      new SummaryCopy(path).write(summary);
    }
  }

  static void stopSpark() {
    if (sparkStarted) {
      Run.stopSpark();
    }
  }
}
