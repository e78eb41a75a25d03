package dev.nimsum.cli;

import dev.nimsum.cli.generate.GenerateCommand;
import dev.nimsum.cli.label.LabelCommand;
import dev.nimsum.cli.process.Failure;
import dev.nimsum.cli.process.Invocation;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.solve.SolveCommand;
import dev.nimsum.cli.syntax.ConfigFile;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.HelpPage;
import dev.nimsum.cli.syntax.Subcommand;
import dev.nimsum.cli.table.TableCommand;
import dev.nimsum.cli.verify.VerifyCommand;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code nimsum} command. */
@Command(
    name = "nimsum",
    description = "Label positions of Nim-like games in bulk, and test solvers against them.",
    customSynopsis = "nimsum [SPARK-SUBMIT OPTIONS --] COMMAND [OPTIONS]",
    versionProvider = Main.Version.class)
@Guide(
    examples =
        """
        Solve one position:
          nimsum solve nim 3 4 5
        Label a data set:
          nimsum label --input sample-data/positions.csv --output out/labels
        Do the same on a cluster:
          nimsum --master yarn -- label --input s3a://b/in --output s3a://b/out
        See a command's main options, with examples:
          nimsum verify -h
        """)
public final class Main implements Supplier<Invocation> {
  private static final Map<String, Class<?>> COMMANDS = commands();

  private static final Pattern STRAY_WORD =
      Pattern.compile(
          "Unknown option: '(?<word>.*?)'; Expected parameter .*?for option '(?<option>[^']*)'");

  private static final Pattern BOARD = Pattern.compile("-[^=]*[/|.#][^=]*|-{3,}.*");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show the main options on one screen, or with --help all of them.")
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
          "Read defaults for options from a file of lines such as moves=one or label.moves=one. What you type wins.")
  String config;

  @Mixin private final Invocation invocation;

  Main(Invocation invocation) {
    this.invocation = invocation;
  }

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("label", LabelCommand.class);
    commands.put("verify", VerifyCommand.class);
    commands.put("generate", GenerateCommand.class);
    commands.put("solve", SolveCommand.class);
    commands.put("table", TableCommand.class);
    commands.put("variants", VariantsCommand.class);
    commands.put("completion", CompletionCommand.class);
    return commands;
  }

  public static void main(String[] arguments) throws IOException {
    // picocli would load classes for dates, SQL and Groovy, which no option has any use for.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    System.setProperty("picocli.disable.closures", "true");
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

  /** The parser of a command line, which knows at least the command that it begins with. */
  CommandLine parser(String... arguments) {
    CommandLine line = new CommandLine(this);
    // Reading a command's options takes as long as solving a position, so only one is read.
    boolean named =
        arguments.length > 0
            && COMMANDS.containsKey(arguments[0])
            && !arguments[0].equals("completion");
    for (String name : named ? Set.of(arguments[0]) : COMMANDS.keySet()) {
      line.addSubcommand(name, new Subcommand(Objects.requireNonNull(COMMANDS.get(name))));
    }
    line.setCaseInsensitiveEnumValuesAllowed(true);
    line.setExpandAtFiles(false);
    line.setUnmatchedOptionsAllowedAsOptionParameters(false);
    return line;
  }

  private int execute(String[] arguments) {
    CommandLine line = parser(arguments);
    line.setExecutionStrategy(Main::helpOrRun);
    line.setParameterExceptionHandler(this::refuse);
    line.setExecutionExceptionHandler(
        (e, command, parsed) -> invocation.report(Failure.of(e), e, command));
    try {
      invocation.configuredBy(ConfigFile.apply(arguments, line, COMMANDS));
    } catch (RuntimeException e) {
      Failure failure = Failure.of(e);
      JobCommand.recordRefusal(invocation, arguments, failure);
      return invocation.report(failure, e, line);
    }
    try {
      return line.execute(arguments);
    } catch (Error e) {
      return invocation.report(Failure.of(e), e, line);
    }
  }

  private static int helpOrRun(ParseResult parsed) {
    for (CommandLine command : parsed.asCommandLineList()) {
      if (command.isUsageHelpRequested()) {
        HelpPage page = new HelpPage(command);
        command
            .getOut()
            .print(parsed.originalArgs().contains("--help") ? page.full() : page.brief());
        command.getOut().flush();
        return 0;
      }
      if (command instanceof Subcommand subcommand) {
        subcommand.refuseRivals();
      }
    }
    return new RunLast().execute(parsed);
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
    Failure failure = Failure.of(Refusal.BAD_SETTING.because("%s", message));
    PrintWriter err = command.getErr();
    invocation.tell(failure);
    if (arguments.length == 0) {
      err.print(new HelpPage(command).brief());
    } else {
      if (arguments[0].equals("solve")
          && e instanceof UnmatchedArgumentException stray
          && stray.getUnmatched().stream().anyMatch(BOARD.asMatchPredicate())) {
        err.println("For a board that starts with a dash, put all options first, and then --");
      }
      UnmatchedArgumentException.printSuggestions(e, err);
      err.println(HelpPage.pointer(command));
    }
    err.flush();
    JobCommand.recordRefusal(invocation, arguments, failure);
    return failure.exit().number();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"nimsum " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
