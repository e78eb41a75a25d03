package dev.nimsum.cli.generate;

import dev.nimsum.cli.options.AnswerTextOptions;
import dev.nimsum.cli.options.GenerateOptions;
import dev.nimsum.cli.options.LayoutOptions;
import dev.nimsum.cli.options.MoveOptions;
import dev.nimsum.cli.options.OutputOptions;
import dev.nimsum.cli.options.RuleDigests;
import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.commit.RejectPolicy;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.history.Recipe;
import dev.nimsum.error.Refusal;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.generate.GeneratedSource;
import dev.nimsum.job.generate.JudgeTestsJob;
import dev.nimsum.job.label.LabelJob;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.judge.Problem;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.Piece;
import dev.nimsum.read.Source;
import dev.nimsum.sample.DataSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = "Write a data set of positions, the same for the same seed.",
    customSynopsis = "nimsum generate --variant V... --output PATH [OPTIONS]",
    exitCodeList = {
      "0:done",
      "2:bad usage, or the request cannot be met",
      "4:failed",
      "5:another run holds the output"
    })
@Guide(
    mainOptions = {
      "--variant",
      "--rows",
      "--piles",
      "--size",
      "--losing-share",
      "--label",
      "--output"
    },
    examples =
        """
        Make a million positions of two games:
          nimsum generate --variant nim staircase --rows 1000000 --output positions/
        Print every small position with its winner:
          nimsum generate --variant kayles --exhaustive --piles 1..3 --size 1..9 \\
            --label --output -
        Make balanced data to train a model:
          nimsum generate --variant nim --rows 100000 --losing-share 0.5 --distinct \\
            --split train=0.8,test=0.2 --label --output nim.parquet
        """,
    moreExamples =
        """
        Make boards by random play, for a game in a rule file:
          nimsum generate --game cram=cram.rules --variant cram --start ..../..../.... \\
            --label --output cram.csv
        Write the tests of a contest problem, with their answers:
          nimsum generate --variant nim --thorough --format judge --protocol cases \\
            --output tests/
        """)
@Heading("Labels")
public final class GenerateCommand extends JobCommand {
  @Heading("Generated positions")
  @Option(
      names = "--variant",
      arity = "1..*",
      paramLabel = "V",
      description =
          "The game, such as nim or subtraction:2,5. Several take turns from row to row. See nimsum variants.")
  List<String> variants = new ArrayList<>();

  @Mixin GenerateOptions positions;

  @Option(
      names = "--label",
      description =
          "Add the winner and the Grundy value. Any of --moves, --add and --no-grundy implies it.")
  boolean label;

  @Mixin MoveOptions moves;
  @Mixin OutputOptions output;
  @ArgGroup final LayoutOptions judge = new LayoutOptions();
  @Mixin AnswerTextOptions answers;

  @Heading("A judge's format")
  @Option(
      names = "--cases-per-file",
      paramLabel = "N",
      description = "With --format judge, the most cases in a test.")
  @Nullable Integer casesPerFile;

  @Mixin RuleOptions rules;

  @Override
  protected void check() {
    var unused = positions.request(variants, judge.capacity());
    Options.checkRange("--cases-per-file", casesPerFile, 1, Long.MAX_VALUE);
    moves.check();
    output.check(spec);
    if (output.isForJudge()) {
      Options.refuseTyped(
          spec,
          List.of("--split", "--add", "--moves", "--no-grundy", "--compression"),
          "does not go with --format judge");
    } else {
      Options.refuseTyped(spec, AnswerTextOptions.TEXTS, "goes with --format judge");
      Options.refuseTyped(spec, List.of("--cases-per-file"), "goes with --format judge");
    }
  }

  @Override
  protected Outcome run(JobRun run) throws IOException {
    RuleDigests digests = new RuleDigests(run::open);
    Rulebook rulebook = judge.checked(rules.rulebook(digests), variants);
    if (output.isForJudge()) {
      answers.checkFor(rulebook, variants);
    }
    if (variants.stream().allMatch(rulebook::hasBoards)) {
      positions.constraints(judge.capacity(), null).checkForBoards();
    }
    Problem problem = output.isForJudge() ? problem() : null;
    GeneratedSource source =
        new GeneratedSource(
            run,
            positions.request(variants, judge.capacity()),
            rulebook,
            problem == null ? null : problem.limits());
    Job job = problem == null ? rows() : new JudgeTestsJob(source, problem);
    Recipe recipe = digests.recipe(rules, ColumnChoices.BY_NAME, null);
    Target target = output.target(run, RejectPolicy.NONE_EXPECTED, recipe, source, null);
    return Pass.run(job, run, new NamedSource(source, () -> piece(source)), rulebook, target);
  }

  /** The same options give the same rows, and more {@code --rows} begin with the same ones. */
  private Piece piece(GeneratedSource source) {
    Map<String, String> options = positions.byName();
    options.computeIfPresent(
        "--start", (name, typed) -> DataSet.startsOf(source.request(), source.rulebook()));
    String rows = "rows " + options.remove("--rows");
    return new Piece("these generated positions", "generate " + variants + " " + options, rows);
  }

  private record NamedSource(Source rows, Supplier<Piece> piece) implements Source {
    @Override
    public Input open() throws IOException {
      return rows.open();
    }

    @Override
    public List<Piece> pieces() {
      return List.of(piece.get());
    }
  }

  /**
   * Even with no label columns the summary counts the winners, to show how one-sided the rows are.
   */
  private Job rows() {
    List<LabelColumn> columns = label || moves.addsAny() ? moves.columns(Moves.NONE) : List.of();
    return new LabelJob(
        ColumnChoices.BY_NAME.withBoards(true), null, List.of(), columns, moves.most);
  }

  private Problem problem() {
    Problem problem =
        positions.problem(
            judge.ofTests("--format", answers.format()), judge.capacity(), variants, casesPerFile);
    for (String column : problem.columns()) {
      if (problem.constraints().params().stream()
          .noneMatch(param -> param.name().equalsIgnoreCase(column))) {
        throw Refusal.BAD_SETTING.because(
            "the layout has the column %s; draw it, as with --param %s=1..100, or write it in small letters if it is just a count",
            column, column);
      }
    }
    return problem;
  }
}
