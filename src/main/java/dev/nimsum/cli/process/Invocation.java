package dev.nimsum.cli.process;

import dev.nimsum.cli.syntax.HelpPage;
import dev.nimsum.error.Refusal;
import dev.nimsum.game.file.RuleWatch;
import dev.nimsum.job.run.Summary;
import dev.nimsum.rules.Runaway;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.StoredCommand;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** One run of the {@code nimsum} command: what it was given, what it has started, how it ended. */
public final class Invocation {
  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show Spark's log, the stack trace of a failure, and the code of a refusal.")
  boolean verbose;

  final StandardStreams terminal = new StandardStreams();

  /** Null until a job has started it. */
  volatile @Nullable SparkDriver spark;

  /** Why the command failed, if it did. */
  @Nullable String error;

  private @Nullable YarnDriver yarn;

  private final boolean ownsJvm;
  private final List<String> commandLine;
  private Map<String, String> defaults = Map.of();

  public Invocation(String[] arguments, boolean ownsJvm) {
    this.commandLine = List.of(arguments);
    this.ownsJvm = ownsJvm;
  }

  /** Runs the command, stops Spark, and hands the exit code to the shell or to YARN. */
  public void runAsProcess(IntSupplier command) throws IOException {
    IntSupplier whole =
        () -> {
          int exit = command.getAsInt();
          stopSpark();
          return exit;
        };
    if (application() == null) {
      System.exit(whole.getAsInt());
    } else {
      yarn = new YarnDriver(this);
      yarn.run(whole);
    }
  }

  /** Notes the settings of a config file, for the summary. */
  public void configuredBy(Map<String, String> settings) {
    defaults = settings;
  }

  /** The id of the application, if this is its driver in YARN's cluster mode. */
  private static @Nullable String application() {
    return System.getProperty("spark.yarn.app.id");
  }

  Summary newSummary(String command) {
    Summary summary = new Summary(command, commandLine, OptionNames.INSTANCE, application());
    Map<String, String> taken = new TreeMap<>(defaults);
    taken.keySet().removeIf(key -> key.contains(".") && !key.startsWith(command + "."));
    taken.replaceAll(
        (key, value) ->
            key.matches("(\\w+\\.)?solver")
                ? StoredCommand.of(value).text()
                : Credentials.outOfArgument(value));
    if (!taken.isEmpty()) {
      summary.put("config", taken);
    }
    return summary;
  }

  SparkDriver startSpark(String command) {
    if (ownsJvm) {
      WarmUp.start();
    }
    spark = new SparkDriver(command, verbose);
    return spark;
  }

  void stopSpark() {
    if (spark != null) {
      spark.stop();
    }
  }

  /** Adds what a rule file or the cluster had to do with a failure. */
  Failure explain(Failure failure) {
    Runaway hog = failure.equals(Failure.OUT_OF_MEMORY) ? RuleWatch.blameForMemory() : null;
    if (hog != null) {
      return Failure.of(hog);
    }
    return yarn == null ? failure : yarn.explain(failure);
  }

  /** Says why the command failed, and returns its exit code. */
  public int report(Failure failure, Throwable problem, CommandLine command) {
    if (verbose) {
      problem.printStackTrace(System.err);
    }
    tell(failure);
    // Once a job runs, it is the data that does not suit a setting, and the help cannot mend that.
    if (spark == null && Refusal.BAD_SETTING.code().equals(failure.code())) {
      System.err.println(HelpPage.pointer(command));
    }
    return failure.exit().number();
  }

  public void tell(Failure failure) {
    error = failure.message();
    // A parser that stops at a mistake may not have come as far as the option.
    boolean withCode = failure.code() != null && (verbose || commandLine.contains("--verbose"));
    terminal.note(withCode ? error + " [" + failure.code() + "]" : error);
  }
}
