package dev.nimsum.cli;

import dev.nimsum.job.run.ExitCode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code nimsum} command. */
@Command(
    name = "nimsum",
    description = "Labels positions of Nim-like games in bulk, and tests solvers against them.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.Version.class,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum label --input sample-data/positions.csv --output out/labels",
      "  nimsum --master yarn -- label --input s3a://b/in --output s3a://b/out",
      "  nimsum solve nim 3 4 5",
      "  nimsum label --help"
    })
public final class Main {
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("label", LabelCommand.class);
    COMMANDS.put("verify", VerifyCommand.class);
    COMMANDS.put("generate", GenerateCommand.class);
    COMMANDS.put("solve", SolveCommand.class);
    COMMANDS.put("table", TableCommand.class);
    COMMANDS.put("variants", VariantsCommand.class);
    COMMANDS.put("completion", CompletionCommand.class);
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Defaults for options, as Java properties such as label.moves=one.")
  String config;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show Spark's log, and the stack trace of a failure.")
  boolean verbose;

  private @Nullable String error;

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    Main main = new Main();
    IntSupplier command =
        () -> {
          int exit = main.execute(arguments);
          JobCommand.stopSpark();
          return exit;
        };
    if (JobCommand.application() == null) {
      System.exit(command.getAsInt());
    } else {
      YarnDriver.run(command, () -> main.error);
    }
  }

  /** Runs a command and returns its exit code. Spark, if it was needed, is left running. */
  public static int run(String... arguments) {
    return new Main().execute(arguments);
  }

  private int execute(String[] arguments) {
    CommandLine line = new CommandLine(this);
    // Reading a command's options takes as long as solving a position, so only one is read.
    boolean named =
        arguments.length > 0
            && COMMANDS.containsKey(arguments[0])
            && !arguments[0].equals("completion");
    COMMANDS.forEach(
        (name, command) -> {
          if (!named || name.equals(arguments[0])) {
            line.addSubcommand(name, command);
          }
        });
    line.setCaseInsensitiveEnumValuesAllowed(true);
    line.setExpandAtFiles(false);
    line.setUnmatchedOptionsAllowedAsOptionParameters(false);
    line.setUsageHelpWidth(100);
    line.setParameterExceptionHandler(this::refuse);
    line.setExecutionExceptionHandler((e, command, parsed) -> report(e));
    try {
      ConfigFile.apply(RawOptions.value(arguments, "--config"), line, COMMANDS.keySet());
    } catch (RuntimeException e) {
      JobCommand.recordRefusal(arguments, Failure.of(e).message());
      return report(e);
    }
    try {
      return line.execute(arguments);
    } catch (Error e) {
      return report(e);
    }
  }

  private int report(Throwable problem) {
    return report(Failure.of(problem), problem);
  }

  int report(Failure failure, Throwable problem) {
    error = failure.message();
    if (verbose) {
      problem.printStackTrace(System.err);
    }
    System.err.println("nimsum: " + failure.message());
    return failure.exit().number();
  }

  private int refuse(ParameterException e, String[] arguments) {
    CommandLine command = e.getCommandLine();
    String message = Objects.toString(e.getMessage()).replaceFirst("^Error: ", "");
    command.getErr().println("nimsum: " + message);
    if (command.getParent() == null && arguments.length == 0) {
      command.usage(command.getErr());
    } else {
      UnmatchedArgumentException.printSuggestions(e, command.getErr());
      command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    error = message;
    JobCommand.recordRefusal(arguments, message);
    return ExitCode.REFUSED.number();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"nimsum " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
