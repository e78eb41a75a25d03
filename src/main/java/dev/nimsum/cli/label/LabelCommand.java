package dev.nimsum.cli.label;

import dev.nimsum.cli.options.InputOptions;
import dev.nimsum.cli.options.LayoutOptions;
import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.cli.options.OutputOptions;
import dev.nimsum.cli.options.RejectOptions;
import dev.nimsum.cli.options.RuleDigests;
import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.label.LabelJob;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.sum.SumJob;
import dev.nimsum.label.Moves;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "label",
    description = "Add the winner and the Grundy value to every position of a data set.",
    customSynopsis = "nimsum label --input PATH... --output PATH [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum label --input positions/ --output labels/",
      "  nimsum label --input games.csv --output labeled.csv --moves one",
      "  nimsum label --input heaps.csv --variant subtraction:2,5 --output -",
      "  nimsum label --input lake/ --where date=2026-01-31 --mode replace --output labels/",
      "  nimsum label --input piles.csv --variant nim --sum-by match --output sums/",
      "",
      "Exit codes: 0 done; 2 bad usage or input; 3 done, but with too many rejects; 4 failed;",
      "5 another run holds the output."
    })
@Heading("Labels")
public final class LabelCommand extends JobCommand {
  @Mixin InputOptions input;

  @Heading("Input")
  @Option(
      names = "--variant",
      paramLabel = "V",
      description =
          "The game of every row, such as nim, subtraction:2,5 or, from columns, subtraction:{L}..{R}.")
  @Nullable String variant;

  @Mixin OutputOptions output;

  @Option(
      names = "--keep",
      split = ",",
      paramLabel = "C",
      description = "Keep only these input columns.")
  @Nullable List<String> keep;

  @Mixin MoveOptions moves;

  @Option(
      names = "--sum-by",
      paramLabel = "KEY",
      description = "Play the rows that share a key side by side, as one game.")
  @Nullable String sumBy;

  @Option(
      names = "--step-column",
      paramLabel = "C",
      description = "With --sum-by, the step of a staircase stored one row a step, from 1.")
  @Nullable String stepColumn;

  @Mixin LayoutOptions judge;
  @Mixin RejectOptions rejects;
  @Mixin RuleOptions rules;

  @Override
  protected void check() {
    input.check();
    var unused = judge.capacity();
    output.check();
    if (output.format == OutputOptions.Format.JUDGE) {
      throw new UsageException("--format judge is for generate; expected parquet, csv or jsonl");
    }
    moves.check();
    rejects.check();
    if (sumBy != null && (moves.addsAny() || keep != null)) {
      throw new UsageException(
          "--sum-by writes one row a key, with no moves and no other columns. Drop --moves, --add and --keep");
    }
    if (sumBy == null && stepColumn != null) {
      throw new UsageException("--step-column needs --sum-by KEY, to tell the staircases apart");
    }
  }

  @Override
  protected Outcome run(JobRun run) throws IOException {
    ColumnChoices choices = input.choices(variant);
    Source source = input.source(run, choices, judge, null);
    Job job =
        sumBy == null
            ? new LabelJob(choices, keep, moves.columns(Moves.NONE), moves.most)
            : new SumJob(choices, sumBy, stepColumn);
    RuleDigests digests = new RuleDigests(run::open);
    Rulebook rulebook =
        judge.checked(rules.rulebook(digests), variant == null ? List.of() : List.of(variant));
    Recipe recipe = digests.recipe(rules, choices, sumBy);
    return Pass.run(
        job, run, source, rulebook, output.target(run, rejects.policy(), recipe, source, input));
  }
}
