package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.job.verify.stored.AnswerPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where stored answers are: in the input's own columns, or in those of another data set. */
@Heading("Stored answers")
final class AnswerOptions {
  @Option(names = "--winner-column", paramLabel = "C", description = "Check the winners in C.")
  @Nullable String winner;

  @Option(
      names = "--grundy-column",
      paramLabel = "C",
      description = "Check the Grundy values in C.")
  @Nullable String grundy;

  @Option(
      names = "--move-column",
      paramLabel = "C",
      description = "Grade the moves in C, written PILE:LEFT. Any winning move passes.")
  @Nullable String move;

  @Option(
      names = "--move-take-column",
      paramLabel = "C",
      description = "Grade moves that are given as the number of stones taken.")
  @Nullable String take;

  @Option(
      names = "--move-pile-column",
      paramLabel = "C",
      description = "The pile that they are taken from, if there are several.")
  @Nullable String pile;

  @Option(
      names = "--pile-base",
      paramLabel = "0|1",
      description = "The number of the first pile in --move-pile-column.")
  @Nullable Integer pileBase;

  @Option(
      names = "--after-columns",
      split = ",",
      paramLabel = "C",
      description = "Grade moves that are given as the position after them.")
  List<String> after = new ArrayList<>();

  @Option(
      names = "--answer-column",
      paramLabel = "C",
      description = "Find the answer in the free text of C.")
  @Nullable String text;

  @Option(
      names = "--answer-pattern",
      paramLabel = "REGEX",
      description = "Its last match counts, by the groups winner, grundy, move, pile and take.")
  @Nullable String pattern;

  @Option(
      names = "--threshold",
      paramLabel = "X",
      description = "The winner is a number, and X or more means first.")
  @Nullable Double threshold;

  @Option(
      names = "--judge-answers",
      description = "Check each X.in of the input against X.ans or X.out.")
  boolean inFiles;

  @Option(
      names = "--answers",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Read those columns from this data set instead of the input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--id-column",
      paramLabel = "C",
      description = "The column, in both, that matches --answers with the input.")
  @Nullable String id;

  AnswerColumns columns() {
    return new AnswerColumns(
        winner,
        grundy,
        move,
        take,
        pile,
        pileBase,
        after,
        text,
        pattern == null ? null : new AnswerPattern(pattern),
        threshold);
  }

  boolean isGiven() {
    return !columns().isEmpty() || !paths.isEmpty();
  }

  void check() {
    if (paths.isEmpty() != (id == null)) {
      throw new UsageException("--answers PATH and --id-column C go together; give both");
    }
    if (!paths.isEmpty() && columns().isEmpty()) {
      throw new UsageException(
          "--answers needs the columns to check: add --winner-column, --grundy-column or"
              + " --move-column");
    }
  }
}
