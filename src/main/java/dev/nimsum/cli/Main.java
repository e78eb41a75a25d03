package dev.nimsum.cli;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.Runaway;
import dev.nimsum.game.file.RuleWatch;
import dev.nimsum.job.run.ExitCode;
import dev.nimsum.job.run.Summary;
import dev.nimsum.storage.Credentials;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.UsageMessageSpec;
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
  private static final List<Map.Entry<String, Class<?>>> COMMANDS =
      List.of(
          Map.entry("label", LabelCommand.class),
          Map.entry("verify", VerifyCommand.class),
          Map.entry("generate", GenerateCommand.class),
          Map.entry("solve", SolveCommand.class),
          Map.entry("table", TableCommand.class),
          Map.entry("variants", VariantsCommand.class),
          Map.entry("completion", CompletionCommand.class));

  private static final Pattern STRAY_WORD =
      Pattern.compile(
          "Unknown option: '(?<word>.*?)'; Expected parameter .*?for option '(?<option>[^']*)'");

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
      description =
          "Defaults for options, as Java properties such as moves=one or label.moves=one.")
  String config;

  @Option(
      names = "--verbose",
      scope = ScopeType.INHERIT,
      description = "Show Spark's log, and the stack trace of a failure.")
  boolean verbose;

  final StandardStreams terminal = new StandardStreams();

  /** Null until a job has started it. */
  volatile @Nullable SparkDriver spark;

  /** Why the command failed, if it did. */
  @Nullable String error;

  private @Nullable YarnDriver yarn;

  private final boolean ownsJvm;
  private List<String> commandLine = List.of();
  private Map<String, String> defaults = Map.of();

  private Main(boolean ownsJvm) {
    this.ownsJvm = ownsJvm;
  }

  public static void main(String[] arguments) throws IOException {
    Main main = new Main(true);
    IntSupplier command =
        () -> {
          int exit = main.execute(arguments);
          main.stopSpark();
          return exit;
        };
    if (main.application() == null) {
      System.exit(command.getAsInt());
    } else {
      main.yarn = new YarnDriver(main);
      main.yarn.run(command);
    }
  }

  /** Runs a command and returns its exit code. Spark, if it was needed, is left running. */
  public static int run(String... arguments) {
    return new Main(false).execute(arguments);
  }

  /** The id of the application, if this is its driver in YARN's cluster mode. */
  @Nullable String application() {
    return System.getProperty("spark.yarn.app.id");
  }

  Summary newSummary(String command) {
    Summary summary = new Summary(command, commandLine, application());
    Map<String, String> taken = new TreeMap<>(defaults);
    taken.keySet().removeIf(key -> key.contains(".") && !key.startsWith(command + "."));
    taken.replaceAll(Credentials::outOfOption);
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

  private int execute(String[] arguments) {
    commandLine = List.of(arguments);
    CommandLine line = new CommandLine(this);
    List<String> names = COMMANDS.stream().map(Map.Entry::getKey).toList();
    // Reading a command's options takes as long as solving a position, so only one is read.
    boolean named =
        arguments.length > 0 && names.contains(arguments[0]) && !arguments[0].equals("completion");
    COMMANDS.stream()
        .filter(command -> !named || command.getKey().equals(arguments[0]))
        .forEach(command -> line.addSubcommand(command.getKey(), command.getValue()));
    line.setCaseInsensitiveEnumValuesAllowed(true);
    line.setExpandAtFiles(false);
    line.setUnmatchedOptionsAllowedAsOptionParameters(false);
    line.setUsageHelpWidth(100);
    for (CommandLine command : line.getSubcommands().values()) {
      command
          .getHelpSectionMap()
          .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, GroupedHelp::options);
    }
    line.setParameterExceptionHandler(this::refuse);
    line.setExecutionExceptionHandler((e, command, parsed) -> report(e));
    try {
      defaults = ConfigFile.apply(arguments, line, COMMANDS);
    } catch (RuntimeException e) {
      JobCommand.recordRefusal(this, arguments, Failure.of(e).message());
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
    terminal.note(failure.message());
    return failure.exit().number();
  }

  /** picocli blames the option before a mistyped one, if that could have taken another value. */
  private static ParameterException blameTheWord(ParameterException e) {
    Matcher stray = STRAY_WORD.matcher(Objects.toString(e.getMessage()));
    if (!stray.lookingAt()) {
      return e;
    }
    String word = stray.group("word");
    return word.matches("-\\d+\\.\\..*")
        ? new ParameterException(
            e.getCommandLine(),
            "%s is %s; its numbers cannot be negative"
                .formatted(stray.group("option"), Rejection.quote(word)))
        : new UnmatchedArgumentException(e.getCommandLine(), List.of(word));
  }

  private int refuse(ParameterException raw, String[] arguments) {
    ParameterException e = blameTheWord(raw);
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
    JobCommand.recordRefusal(this, arguments, message);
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
