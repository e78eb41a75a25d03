package dev.nimsum.job.verify.repeat;

import dev.nimsum.judge.process.Program;
import dev.nimsum.protocol.Case;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;

/** Shell commands that show a failure again. They hold all that they need but credentials. */
public final class RepeatCommands {
  private static final int LONGEST_POSITION = 200;
  private static final String SOLVER = "\"$SOLVER\"";

  private final RuleSettings rules;
  private final SparkOptions spark;
  private final Path output;
  private final String folder;

  /** Whether the solver's command is left to a variable. */
  private final boolean hidesSolver;

  /** The {@code folder} is the {@code output} as the user wrote it. */
  public RepeatCommands(RuleSettings rules, SparkConf settings, Path output, String folder) {
    this(rules, new SparkOptions(settings), output, Credentials.outOfPath(folder), false);
  }

  private RepeatCommands(
      RuleSettings rules, SparkOptions spark, Path output, String folder, boolean hidesSolver) {
    this.rules = rules;
    this.spark = spark;
    this.output = output;
    this.folder = folder;
    this.hidesSolver = hidesSolver;
  }

  /** The same commands, as files keep them. */
  public RepeatCommands storedFor(Program program) {
    return new RepeatCommands(rules, spark, output, folder, !program.stored().isWhole());
  }

  /** Shows nimsum's own answer; empty if the position is too long for a command. */
  public String solve(Case position) {
    List<String> words = new ArrayList<>(List.of("solve", position.rules()));
    Arrays.stream(position.piles()).mapToObj(Long::toString).forEach(words::add);
    if (line(words).length() > LONGEST_POSITION) {
      return "";
    }
    words.addAll(rules.optionsFor(List.of(position)));
    return nimsum(spark.classesWithoutSpark(), words);
  }

  /** Whether a shell can run the solver on a file of the output, with no help from nimsum. */
  public boolean canRedirect(Program program) {
    return runsAlone(program) && Locations.isLocal(output);
  }

  public String redirect(Program program, String file) {
    String local = folder.startsWith("file:") ? Locations.display(output) : folder;
    return oneCommand(program) + " < " + Program.quote(local + "/" + file);
  }

  /** Feeds the solver with no file; empty if the input is too long, or it cannot run alone. */
  public String pipe(Program program, String input) {
    String lines = line(input.lines().toList());
    return !runsAlone(program) || lines.length() > LONGEST_POSITION
        ? ""
        : "printf '%s\\n' " + lines + " | " + oneCommand(program);
  }

  /**
   * Verifies the solver on these cases, which a file of the output holds, with the options to read
   * it.
   */
  public String verify(Program program, List<Case> cases, String file, String... reading) {
    List<String> submit = new ArrayList<>(spark.classes());
    submit.addAll(spark.shipped());
    submit.addAll(spark.stores());
    List<String> words = new ArrayList<>(List.of("verify", "--input", folder + "/" + file));
    words.addAll(List.of(reading));
    words.addAll(program.options());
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

  private boolean runsAlone(Program program) {
    return !program.isClass()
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
