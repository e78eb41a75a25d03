package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The one source of the answers that are checked. */
@Heading("Where the answers come from")
final class AnswerOptions {
  @Option(
      names = "--solver",
      paramLabel = "COMMAND",
      description =
          "The shell command of the program to test. It reads cases on standard input, as --protocol or --layout says. On a cluster, ship its files with Spark's --files. May be repeated.")
  List<String> commands = new ArrayList<>();

  @Option(
      names = "--submissions",
      paramLabel = "DIR",
      description =
          "Build the sources in DIR's folders accepted/, wrong_answer/, time_limit_exceeded/ and run_time_error/, check that the tests give each that verdict, and write the tests that are missing.")
  @Nullable String submissions;

  @Option(
      names = "--solver-class",
      paramLabel = "NAME",
      description =
          "The class to test, which implements dev.nimsum.spi.Solver. Give its jar to Spark's --jars.")
  @Nullable String className;

  @Option(
      names = "--judge-answers",
      description =
          "Check the answers that come with tests: X.ans, X.out or X.a beside X.in or X, or out/X for in/X.")
  boolean inFiles;

  @ArgGroup(exclusive = false)
  final StoredAnswerOptions stored = new StoredAnswerOptions();

  /** Whether a solver reads the judge's format. */
  boolean hasProgram() {
    return !commands.isEmpty() || submissions != null;
  }

  /** The option that gives it. */
  String programOption() {
    return submissions == null ? "--solver" : "--submissions";
  }

  boolean hasSolver() {
    return hasProgram() || className != null;
  }

  void check(CommandSpec spec) {
    stored.check(spec);
    if (commands.stream().anyMatch(String::isBlank)) {
      throw Refusal.BAD_SETTING.because("--solver is empty; give the command that runs the solver");
    }
    if (!stored.isGiven() && !hasSolver() && !inFiles) {
      throw Refusal.BAD_SETTING.because(
          "give one source of answers: columns (such as --winner-column), --judge-answers, --solver COMMAND or --submissions DIR with --layout TEXT or --protocol NAME, or --solver-class NAME");
    }
  }
}
