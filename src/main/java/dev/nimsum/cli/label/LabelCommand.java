package dev.nimsum.cli.label;

import dev.nimsum.cli.options.InputOptions;
import dev.nimsum.cli.options.LayoutOptions;
import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.cli.options.OutputOptions;
import dev.nimsum.cli.options.RejectOptions;
import dev.nimsum.cli.options.RuleDigests;
import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.error.Refusal;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.label.LabelJob;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.sum.SumJob;
import dev.nimsum.label.Moves;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.read.Source;
import dev.nimsum.read.files.JudgeFiles;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "label",
    description =
        "Add the winner and the Grundy value to each row of a data set. A row needs a column of piles or boards, and its game in a column or from --variant.",
    customSynopsis = "nimsum label --input PATH... --output PATH [OPTIONS]",
    exitCodeList = {
      "0:done",
      "2:bad usage or input",
      "3:done, but with too many rejects",
      "4:failed",
      "5:another run holds the output"
    })
@Guide(
    mainOptions = {"--input", "--variant", "--moves", "--output", "--overwrite", "--max-rejects"},
    examples =
        """
        Label a folder of files whose rows have the columns variant and piles:
          nimsum label --input positions/ --output labels/
        Add a winning move too, and write one file:
          nimsum label --input games.csv --moves one --output labeled.csv
        Name the game of all rows, and print them:
          nimsum label --input heaps.csv --variant subtraction:2,5 --output -
        Label one day of a data set that grows, safely again and again:
          nimsum label --input lake/ --where day=2026-01-31 --mode replace \\
            --output daily/
        """,
    moreExamples =
        """
        Play the rows of each match side by side:
          nimsum label --input matches.csv --variant nim --sum-by match --output sums/
        """)
@Heading("Labels")
public final class LabelCommand extends JobCommand {
  @Heading("Input")
  @ArgGroup
  final Variants game = new Variants();

  static final class Variants extends InputOptions.VariantColumn {
    @Option(
        names = "--variant",
        paramLabel = "V",
        description =
            "The game of every row, such as subtraction:2,5. It may take numbers from columns, as in subtraction:{L}..{R}. See nimsum variants.")
    @Nullable String variant;
  }

  @Mixin InputOptions input;
  @Mixin OutputOptions output;

  @ArgGroup final Labels labels = new Labels();

  static final class Labels {
    @ArgGroup(exclusive = false)
    final OfRows rows = new OfRows();

    @ArgGroup(exclusive = false)
    final OfSums sums = new OfSums();
  }

  static final class OfRows extends MoveOptions {
    @Option(
        names = "--keep",
        split = ",",
        paramLabel = "C",
        description = "Keep only these columns of the input (default: all).")
    @Nullable List<String> keep;
  }

  static final class OfSums {
    @Option(
        names = "--sum-by",
        paramLabel = "KEY",
        description =
            "Play the rows that have the same value in this column side by side, as one game, and write one row for them.")
    @Nullable String sumBy;

    @Option(
        names = "--step-column",
        paramLabel = "C",
        description =
            "With --sum-by, for a staircase that has a row for each step: the column with the number of the step, from 1.")
    @Nullable String stepColumn;
  }

  @ArgGroup final LayoutOptions judge = new LayoutOptions();
  @Mixin RejectOptions rejects;
  @Mixin RuleOptions rules;

  @Override
  protected void check() {
    input.check();
    var unused = judge.capacity();
    output.check(spec);
    if (output.isForJudge()) {
      throw Refusal.BAD_SETTING.because(
          "--format judge is for generate; expected parquet, csv or jsonl");
    }
    labels.rows.check();
    rejects.check();
    if (labels.sums.sumBy == null && labels.sums.stepColumn != null) {
      throw Refusal.BAD_SETTING.because(
          "--step-column needs --sum-by KEY, to tell the staircases apart");
    }
  }

  @Override
  protected Outcome run(JobRun run) throws IOException {
    String variant = game.variant;
    String sumBy = labels.sums.sumBy;
    OfRows rows = labels.rows;
    RuleDigests digests = new RuleDigests(run::open);
    Rulebook rulebook =
        judge.checked(rules.rulebook(digests), variant == null ? List.of() : List.of(variant));
    ColumnChoices choices = input.choices(variant, game.variantColumn, rulebook);
    Source source =
        input.source(
            run,
            expected(choices),
            input.tests(judge, AnswerFormat.USUAL, JudgeFiles.Answers.NONE));
    Job job =
        sumBy == null
            ? new LabelJob(
                choices, rows.keep, output.partitionBy(), rows.columns(Moves.NONE), rows.most)
            : new SumJob(choices, sumBy, labels.sums.stepColumn);
    Recipe recipe = digests.recipe(rules, choices, sumBy);
    return Pass.run(
        job, run, source, rulebook, output.target(run, rejects.policy(), recipe, source, input));
  }

  private ExpectedColumns expected(ColumnChoices choices) {
    return ExpectedColumns.ofPositions(choices)
        .reading(Stream.ofNullable(labels.sums.stepColumn).toList())
        .readingTyped(Stream.ofNullable(labels.sums.sumBy).toList())
        .readingTyped(Objects.requireNonNullElse(labels.rows.keep, List.of()))
        .readingTyped(output.partitionBy());
  }
}
