package dev.nimsum.cli;

import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.game.LabelColumn;
import dev.nimsum.game.Moves;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.generate.GeneratedSource;
import dev.nimsum.job.label.LabelJob;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.position.ColumnChoices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = "Write a data set of positions, the same for the same seed.",
    customSynopsis = "nimsum generate --variant V... --output PATH [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum generate --variant nim staircase --rows 1000000 --output positions/",
      "  nimsum generate --variant kayles --exhaustive --piles 1..3 --size 1..9 --label --output -",
      "  nimsum generate --variant nim --rows 1000000 --losing-share 0.5 --distinct \\",
      "      --split train=0.8,test=0.2 --label --output nim.parquet"
    })
final class GenerateCommand extends JobCommand {
  @Option(
      names = "--variant",
      arity = "1..*",
      paramLabel = "V",
      description = "The games, such as nim or subtraction:2,5. Several take turns.")
  List<String> variants = new ArrayList<>();

  @Mixin GenerateOptions positions;

  @Option(
      names = "--label",
      description = "Add the winner and the Grundy value; --moves implies it.")
  boolean label;

  @Mixin MoveOptions moves;
  @Mixin OutputOptions output;
  @Mixin RuleOptions rules;

  @Override
  void check() {
    var unused = positions.request(variants);
    moves.check();
    output.check();
  }

  @Override
  Outcome run(JobRun run) throws IOException {
    Rulebook rulebook = rules.rulebook(run::open);
    GeneratedSource source = new GeneratedSource(run, positions.request(variants), rulebook);
    List<LabelColumn> columns =
        label || moves.moves != Moves.NONE ? LabelColumn.with(moves.moves) : List.of();
    // Even with no label columns the summary counts the winners, to show how one-sided the rows
    // are.
    Job job = new LabelJob(ColumnChoices.BY_NAME, null, columns, moves.most);
    return Pass.run(
        job, run, source, rulebook, output.target(run, RejectPolicy.NONE_EXPECTED, source, null));
  }
}
