package dev.nimsum.cli.repeat;

import dev.nimsum.cli.process.OptionNames;
import dev.nimsum.error.Setting;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.verify.Repeater;
import dev.nimsum.judge.process.Program;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.rules.Boards;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Shell commands that show a failure again. They hold all that they need but credentials. */
public final class RepeatCommands implements Repeater {
  private static final int LONGEST_POSITION = 200;
  private static final String SOLVER = "\"$SOLVER\"";

  private final RuleSettings rules;
  private final SparkOptions spark;
  private final Path output;
  private final String folder;

  /** Whether the solver's command is left to a variable. */
  private final boolean hidesSolver;

  /** The {@code output} is as the user wrote it. */
  public static Repeater of(RuleSettings rules, JobRun run, String output) {
    String folder = output.replaceAll("/+$", "");
    return new RepeatCommands(
        rules,
        new SparkOptions(run.spark().getConf()),
        Locations.parse(folder, run.hadoop()),
        Credentials.outOfPath(folder),
        false);
  }

  private RepeatCommands(
      RuleSettings rules, SparkOptions spark, Path output, String folder, boolean hidesSolver) {
    this.rules = rules;
    this.spark = spark;
    this.output = output;
    this.folder = folder;
    this.hidesSolver = hidesSolver;
  }

  @Override
  public Repeater storedFor(Program program) {
    return new RepeatCommands(rules, spark, output, folder, !program.stored().isWhole());
  }

  @Override
  public String solve(Case position) {
    List<String> words = new ArrayList<>(List.of("solve", position.rules()));
    if (position.isBoards()) {
      // A space is no cell, and keeps a board from being taken for an option.
      words.add(Boards.text(position.piles()).replaceFirst("^-", " -"));
    } else {
      Arrays.stream(position.piles()).mapToObj(Long::toString).forEach(words::add);
    }
    if (line(words).length() > LONGEST_POSITION) {
      return "";
    }
    words.addAll(rules.optionsFor(List.of(position)));
    return nimsum(spark.classesWithoutSpark(), words);
  }

  @Override
  public boolean canRedirect(Program program) {
    return runsAlone(program) && Locations.isLocal(output);
  }

  @Override
  public String redirect(Program program, String file) {
    String local = folder.startsWith("file:") ? Locations.display(output) : folder;
    return oneCommand(program) + " < " + Program.quote(local + "/" + file);
  }

  @Override
  public String pipe(Program program, String input) {
    String lines = line(input.lines().toList());
    return !runsAlone(program) || lines.length() > LONGEST_POSITION
        ? ""
        : "printf '%s\\n' " + lines + " | " + oneCommand(program);
  }

  @Override
  public String verify(
      Program program, List<Case> cases, String file, Setting reading, String value) {
    List<String> submit = new ArrayList<>(spark.classes());
    submit.addAll(spark.shipped());
    submit.addAll(spark.stores());
    List<String> words = new ArrayList<>(List.of("verify", "--input", folder + "/" + file));
    words.addAll(List.of(OptionNames.INSTANCE.of(reading), value));
    words.addAll(options(program));
    if (cases.size() > 1) {
      words.addAll(List.of("--batch-size", Integer.toString(cases.size())));
    }
    words.addAll(rules.optionsFor(cases));
    words.addAll(List.of("--output", folder + "-again", "--overwrite"));
    String command = nimsum(submit, words);
    return hidesSolver
        ? command.replace(line(List.of("--solver", program.command())), "--solver " + SOLVER)
        : command;
  }

  private static List<String> options(Program program) {
    ProtocolName protocol = program.protocol().name();
    List<String> options =
        new ArrayList<>(
            program.isClass()
                ? List.of("--solver-class", program.command())
                : List.of(
                    "--solver",
                    program.command(),
                    OptionNames.INSTANCE.of(protocol.setting()),
                    protocol.value()));
    program
        .protocol()
        .format()
        .texts()
        .forEach((setting, text) -> options.add(OptionNames.INSTANCE.of(setting) + "=" + text));
    MoveFormat moves = program.protocol().moves();
    if (moves != null) {
      options.addAll(List.of("--interactive", "--move-format=" + moves.text()));
    }
    if (program.words().pair() != null) {
      options.add("--words=" + program.words().pair());
    }
    if (!program.timeLimit().equals(Duration.ofSeconds(Program.DEFAULT_SECONDS))) {
      options.addAll(
          List.of("--time-limit", Double.toString(program.timeLimit().toMillis() / 1000.0)));
    }
    if (program.memoryMebibytes() > 0) {
      options.addAll(List.of("--memory-limit", Long.toString(program.memoryMebibytes())));
    }
    return options;
  }

  private boolean runsAlone(Program program) {
    return !program.isClass()
        && !program.protocol().isInteractive()
        && spark.shipped().isEmpty()
        && spark.jars().stream()
            .noneMatch(jar -> program.command().contains(new File(jar).getName()));
  }

  private static String nimsum(List<String> submit, List<String> words) {
    return "nimsum " + (submit.isEmpty() ? "" : line(submit) + " -- ") + line(words);
  }

  private static String line(List<String> words) {
    return words.stream().map(Program::quote).collect(Collectors.joining(" "));
  }

  /** A redirection must reach all of a list or a pipeline. */
  private String oneCommand(Program program) {
    if (hidesSolver) {
      return "sh -c " + SOLVER;
    }
    boolean compound = program.command().chars().anyMatch(letter -> ";|&\n#".indexOf(letter) >= 0);
    return compound ? "sh -c " + Program.quote(program.command()) : program.command();
  }
}
