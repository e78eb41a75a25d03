package dev.nimsum.cli;

import dev.nimsum.cli.generate.GenerateCommand;
import dev.nimsum.cli.label.LabelCommand;
import dev.nimsum.cli.process.Failure;
import dev.nimsum.cli.process.Invocation;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.solve.SolveCommand;
import dev.nimsum.cli.syntax.ConfigFile;
import dev.nimsum.cli.syntax.GroupedHelp;
import dev.nimsum.cli.table.TableCommand;
import dev.nimsum.cli.verify.VerifyCommand;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.run.ExitCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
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
public final class Main implements Supplier<Invocation> {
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

  @Mixin private final Invocation invocation;

  private Main(Invocation invocation) {
    this.invocation = invocation;
  }

  public static void main(String[] arguments) throws IOException {
    Invocation invocation = new Invocation(arguments, true);
    invocation.runAsProcess(() -> new Main(invocation).execute(arguments));
  }

  /** Runs a command and returns its exit code. Spark, if it was needed, is left running. */
  public static int run(String... arguments) {
    return new Main(new Invocation(arguments, false)).execute(arguments);
  }

  /** How a job finds what it runs in. */
  @Override
  public Invocation get() {
    return invocation;
  }

  private int execute(String[] arguments) {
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
    line.setExecutionExceptionHandler((e, command, parsed) -> invocation.report(e));
    try {
      invocation.configuredBy(ConfigFile.apply(arguments, line, COMMANDS));
    } catch (RuntimeException e) {
      JobCommand.recordRefusal(invocation, arguments, Failure.of(e).message());
      return invocation.report(e);
    }
    try {
      return line.execute(arguments);
    } catch (Error e) {
      return invocation.report(e);
    }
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
    invocation.error = message;
    JobCommand.recordRefusal(invocation, arguments, message);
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
