package dev.nimsum.cli.verify;

import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.error.Refusal;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.job.verify.stored.AnswerPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Where stored answers are: in the input's own columns, or in those of another data set. */
@Heading("Stored answers")
final class StoredAnswerOptions {
  @ArgGroup private final Form form = new Form();

  private static final class Form {
    @ArgGroup(exclusive = false)
    final OwnColumns columns = new OwnColumns();

    @ArgGroup(exclusive = false)
    final FreeText free = new FreeText();
  }

  private static final class OwnColumns {
    @Option(
        names = "--winner-column",
        paramLabel = "C",
        description = "Check the winners in this column.")
    @Nullable String winner;

    @Option(
        names = "--grundy-column",
        paramLabel = "C",
        description = "Check the Grundy values in this column.")
    @Nullable String grundy;

    @ArgGroup final MoveColumns moves = new MoveColumns();
  }

  private static final class MoveColumns {
    @Option(
        names = "--move-column",
        paramLabel = "C",
        description =
            "Grade the moves in this column, such as 2:3 to leave 3 stones in pile 2. Any winning move passes.")
    @Nullable String move;

    @ArgGroup(exclusive = false)
    final Taken taken = new Taken();

    @Option(
        names = "--after-columns",
        split = ",",
        paramLabel = "C",
        description = "Grade moves that are given as the position after them.")
    List<String> after = new ArrayList<>();
  }

  private static final class Taken {
    @Option(
        names = "--move-take-column",
        paramLabel = "C",
        description = "Grade moves that are given as the number of stones taken.")
    @Nullable String take;

    @Option(
        names = "--move-pile-column",
        paramLabel = "C",
        description =
            "The column with the pile that the stones are taken from, if there are several. It needs --pile-base.")
    @Nullable String pile;
  }

  private static final class FreeText {
    @Option(
        names = "--answer-column",
        paramLabel = "C",
        description = "Find the answer in this column's free text, with --answer-pattern.")
    @Nullable String text;

    @Option(
        names = "--answer-pattern",
        paramLabel = "REGEX",
        description =
            "A regular expression with groups named winner, grundy, move, pile or take. Its last match is the answer.")
    @Nullable String pattern;
  }

  @Option(
      names = "--pile-base",
      paramLabel = "0|1",
      description = "The number of the first pile, in --move-pile-column or --answer-pattern.")
  @Nullable Integer pileBase;

  @Option(
      names = "--threshold",
      paramLabel = "X",
      description =
          "Take the winner for a score, where X or more means that the first player wins.")
  @Nullable Double threshold;

  @Option(
      names = "--answers",
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Read the columns of answers from this data set, not from the input. It needs --id-column.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--id-column",
      paramLabel = "C",
      description =
          "The column, in both, that matches --answers with the input. With --samples alone, rows of the input with the same id are samples of one position.")
  @Nullable String id;

  @Option(
      names = "--samples",
      description =
          "Grade many answers for each id, given as rows or as a list in one cell, and report pass@k.")
  boolean samples;

  AnswerColumns columns() {
    MoveColumns moves = form.columns.moves;
    return new AnswerColumns(
        form.columns.winner,
        form.columns.grundy,
        moves.move,
        moves.taken.take,
        moves.taken.pile,
        pileBase,
        moves.after,
        form.free.text,
        form.free.pattern == null ? null : new AnswerPattern(form.free.pattern),
        threshold);
  }

  boolean isGiven() {
    return !columns().isEmpty() || !paths.isEmpty();
  }

  void check(CommandSpec spec) {
    // These two describe columns of the config file, and make way with them.
    if (Options.overrules(spec, "--threshold", "--answer-column", "--answer-pattern")) {
      threshold = null;
    }
    if (Options.overrules(spec, "--pile-base", "--move-column", "--after-columns")) {
      pileBase = null;
    }
    if (id == null ? !paths.isEmpty() : paths.isEmpty() && !samples) {
      throw Refusal.BAD_SETTING.because(
          "--answers PATH and --id-column C go together; give both%s",
          id == null ? "" : ", or --samples if the input has a row for each sample");
    }
    if (!paths.isEmpty() && columns().isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "--answers needs the columns to check: add --winner-column, --grundy-column or --move-column");
    }
  }
}
