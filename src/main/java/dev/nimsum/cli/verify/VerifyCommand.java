package dev.nimsum.cli.verify;

import dev.nimsum.cli.options.AnswerTextOptions;
import dev.nimsum.cli.options.EncodingOptions;
import dev.nimsum.cli.options.GenerateOptions;
import dev.nimsum.cli.options.InputOptions;
import dev.nimsum.cli.options.LayoutOptions;
import dev.nimsum.cli.options.RejectOptions;
import dev.nimsum.cli.options.RuleOptions;
import dev.nimsum.cli.process.JobCommand;
import dev.nimsum.cli.repeat.RepeatCommands;
import dev.nimsum.cli.syntax.Guide;
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.Refusal;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.job.generate.GeneratedSource;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Grading;
import dev.nimsum.job.verify.GroupBy;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.VerifyJob;
import dev.nimsum.job.verify.solver.MissingTests;
import dev.nimsum.job.verify.solver.SolverAnswers;
import dev.nimsum.job.verify.solver.SubmissionAnswers;
import dev.nimsum.job.verify.solver.SubmissionFolder;
import dev.nimsum.job.verify.stored.ColumnAnswers;
import dev.nimsum.job.verify.stored.ColumnSamples;
import dev.nimsum.job.verify.stored.JoinedAnswers;
import dev.nimsum.job.verify.stored.JudgeAnswers;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Problem;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Source;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.sample.Coverage;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.sample.stress.TestLimits;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description =
        "Check a solver or stored answers, and show the smallest failure. The positions come from --input, or are generated for --variant.",
    customSynopsis = "nimsum verify --output DIR [OPTIONS]",
    exitCodeList = {
      "0:all correct",
      "1:wrong answers",
      "2:bad usage or input",
      "3:correct, but with too many rejects",
      "4:failed",
      "5:another run holds the output"
    })
@Guide(
    mainOptions = {
      "--variant",
      "--thorough",
      "--input",
      "--solver",
      "--protocol",
      "--winner-column",
      "--output"
    },
    examples =
        """
        Test a program on generated positions:
          nimsum verify --variant nim --thorough --solver ./nim --protocol cases \\
            --output run/
        Check the answers in a column, such as a model's guesses:
          nimsum verify --input guesses.csv --winner-column guess --output graded/
        Check the answers that come with a contest problem's tests:
          nimsum verify --input tests/ --variant nim --protocol cases \\
            --judge-answers --output audit/
        """,
    moreExamples =
        """
        Check the answers in another file, and say what changed since an earlier run:
          nimsum verify --input games.csv --answers model.jsonl --id-column id \\
            --winner-column winner --baseline graded/ --output today/
        Run all of a problem's submissions on its tests, and write the missing ones:
          nimsum verify --input tests/ --submissions submissions/ --variant nim \\
            --protocol cases --time-limit 2 --output problem-run/
        Test a Java class:
          nimsum --jars my.jar -- verify --variant misere-nim --solver-class MisereNim \\
            --output class-run/
        """)
@Heading("Results")
public final class VerifyCommand extends JobCommand {
  private static final List<String> SHAPE_MISSING_TESTS = List.of("--seed", "--board", "--start");

  @Heading("Input")
  @ArgGroup
  final Variants games = new Variants();

  static final class Variants extends InputOptions.VariantColumn {
    @Option(
        names = "--variant",
        arity = "1..*",
        paramLabel = "V",
        description =
            "The game, such as nim. With no input you may name several, and their positions are generated.")
    List<String> names = new ArrayList<>();
  }

  @Mixin InputOptions input;
  @Mixin GenerateOptions generated;

  @ArgGroup final AnswerOptions answers = new AnswerOptions();
  @Mixin SolverOptions solver;

  @ArgGroup final LayoutOptions judge = new LayoutOptions();
  @Mixin AnswerTextOptions answerText;
  @Mixin InteractiveOptions interactive;

  @Heading("A judge's format")
  @Option(
      names = "--cases-per-file",
      paramLabel = "N",
      description = "The most cases in one of a judge's tests.")
  @Nullable Integer casesPerFile;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the reports and the failed cases.")
  String output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The format of the files of wrong rows: parquet (default), csv or jsonl.")
  FileFormat.@Nullable Kind format;

  @Mixin EncodingOptions encodings;

  @Option(
      names = "--spreadsheet",
      description = "CSV for spreadsheets: add a BOM, and keep cells like =A1 as text.")
  boolean spreadsheet;

  @Option(names = "--overwrite", description = "Replace an earlier output, once the job ends.")
  boolean overwrite;

  @Option(
      names = "--baseline",
      paramLabel = "DIR",
      description =
          "The output of an earlier verify. The report then says what is newly broken or fixed, and for stored answers the paired difference in accuracy.")
  @Nullable String baseline;

  @Option(
      names = "--group-by",
      paramLabel = "C",
      description =
          "Show the accuracy by this column of the input too, or with A,B by the values of several together.")
  List<String> groupBy = new ArrayList<>();

  @Option(names = "--all-rows", description = "Also write graded/: every row with its verdict.")
  boolean allRows;

  @Mixin RejectOptions rejects;
  @Mixin RuleOptions rules;

  @Override
  protected void check() {
    checkPositions();
    answers.check(spec);
    solver.check();
    rejects.check();
    if (!answers.hasProgram() && !answers.inFiles) {
      Options.refuseTyped(spec, AnswerTextOptions.TEXTS, "goes with --solver or --judge-answers");
    }
    Options.checkRange("--cases-per-file", casesPerFile, 1, Long.MAX_VALUE);
    if (!answers.hasSolver()) {
      Options.refuseTyped(spec, SolverOptions.LIMITS, "goes with --solver or --solver-class");
    }
    if (answers.hasSolver() && solver.maxSlowdown != null && baseline == null) {
      throw Refusal.BAD_SETTING.because(
          "--max-slowdown needs times to compare with; name the --output of an earlier verify as --baseline");
    }
    if (!answers.hasSolver() && !answers.inFiles) {
      Options.refuseTyped(
          spec,
          List.of("--piles", "--size", "--param", "--require", "--total-piles", "--cases-per-file"),
          "bounds the cases of a solver, or a judge's tests");
    }
    if (!answers.hasProgram() && !input.isGiven()) {
      Options.refuseTyped(
          spec, List.of("--layout", "--protocol"), "goes with --solver, and not with a class");
    }
    if (answers.submissions != null && input.allowEmpty) {
      throw Refusal.BAD_SETTING.because(
          "--allow-empty would pass --submissions that have run on nothing; leave it out");
    }
    interactive.check(spec, answers);
    AnswerFormat text = answerText.format();
    var unused =
        answers.hasProgram()
            ? programsProtocol()
            : answers.inFiles ? judge.required("--judge-answers", text) : judge.protocol(text);
  }

  private Protocol programsProtocol() {
    return interactive.applyTo(judge.required(answers.programOption(), answerText.format()));
  }

  private void checkPositions() {
    // A config file that describes a problem may have them, and serves an input too.
    boolean asksToGenerate =
        GenerateOptions.ONLY_TO_GENERATE.stream()
            .filter(option -> answers.submissions == null || !SHAPE_MISSING_TESTS.contains(option))
            .anyMatch(option -> Options.isTyped(spec, option));
    if (asksToGenerate && answers.hasSolver() && !Options.isTyped(spec, "--input")) {
      input.ignore();
    }
    if (!input.isGiven() && answers.hasSolver()) {
      if (games.names.isEmpty()) {
        throw Refusal.BAD_SETTING.because(
            "give --input PATH, or --variant V to have the cases generated");
      }
      if (!input.conditions.isEmpty()) {
        throw Refusal.BAD_SETTING.because(
            "--where chooses among the rows of an input; add --input, or drop it");
      }
      var unused = generated.request(games.names, judge.capacity());
      generated.params().forEach(this::requireUse);
      return;
    }
    input.check();
    if (asksToGenerate || games.names.size() > 1) {
      throw Refusal.BAD_SETTING.because(
          "--rows, --thorough, several variants and the like generate the cases; drop them or the input");
    }
  }

  private void requireUse(Param param) {
    Capacity capacity = answers.hasProgram() ? judge.capacity() : Capacity.PILES_ALONE;
    String name = ColumnChoices.fold(param.name());
    if (games.names.stream()
            .noneMatch(variant -> new VariantTemplate(variant).names().contains(name))
        && (capacity.listsSet() || Constraints.column(param, capacity).isEmpty())) {
      throw Refusal.BAD_SETTING.because(
          "--param %s would not be tested, since neither --variant nor the layout has it; write {%s} in the variant, or drop it",
          param, param.name());
    }
  }

  @Override
  protected Outcome run(JobRun run) throws IOException {
    Rulebook rulebook = judge.checked(rules.rulebook(run::open), games.names);
    if (answers.inFiles || answers.hasProgram()) {
      answerText.checkFor(rulebook, games.names);
    }
    Constraints constraints = generated.constraints(judge.capacity(), casesPerFile);
    if (!games.names.isEmpty() && games.names.stream().allMatch(rulebook::hasBoards)) {
      Options.refuseTyped(spec, List.of("--min-size", "--min-piles"), "has no meaning on a board");
      constraints.checkForBoards();
    }
    ColumnChoices choices =
        input.isGiven()
            ? input.choices(
                games.names.isEmpty() ? null : games.names.get(0), games.variantColumn, rulebook)
            : ColumnChoices.BY_NAME.withBoards(true);
    JudgeFiles files = judgeFiles();
    Source source =
        input.isGiven() ? input.source(run, expected(choices), files) : generate(run, rulebook);
    SuppliedTests tests =
        new SuppliedTests(
            source, answers.stored.isGiven() ? null : files, constraints, run.hadoop());
    if (answers.hasProgram() && !input.allowEmpty) {
      tests.requireCases();
    }
    WriteOptions options =
        new WriteOptions(
            overwrite ? WriteModes.OVERWRITE : WriteModes.ERROR,
            List.of(),
            input.allowEmpty,
            new FormatOptions(format, null, encodings.kind, spreadsheet),
            rejects.policy(),
            null);
    Job job =
        new VerifyJob(
            choices,
            answers(run, tests),
            RepeatCommands.of(rules.settings(), run, output),
            new Grading(
                groupBy, allRows, baseline, answers.hasSolver() ? solver.maxSlowdown : null));
    return Pass.run(job, run, source, rulebook, Target.folder(output, options, run.hadoop()));
  }

  private ExpectedColumns expected(ColumnChoices choices) {
    StoredAnswerOptions stored = answers.stored;
    return ExpectedColumns.ofPositions(choices)
        .reading(stored.paths.isEmpty() ? stored.columns().given() : List.of())
        .reading(Stream.ofNullable(stored.id).toList())
        .reading(groupBy.stream().flatMap(GroupBy::split).toList());
  }

  private @Nullable JudgeFiles judgeFiles() {
    if (answers.inFiles) {
      return input.tests(judge, answerText.format(), JudgeFiles.Answers.REQUIRED);
    }
    // An interactive problem's answer files say nothing.
    return answers.submissions != null && !programsProtocol().isInteractive()
        ? input.tests(judge, answerText.format(), JudgeFiles.Answers.OPTIONAL)
        : input.tests(judge, AnswerFormat.USUAL, JudgeFiles.Answers.NONE);
  }

  private Source generate(JobRun run, Rulebook rulebook) {
    SampleRequest request = generated.request(games.names, judge.capacity());
    Problem problem = problem();
    Coverage.require(request, problem.constraints().piles(), rulebook);
    return new GeneratedSource(
        run, request, rulebook, answers.hasProgram() ? limits(problem) : null);
  }

  /** Only if there is a solver. */
  private Problem problem() {
    Protocol protocol = answers.hasProgram() ? programsProtocol() : JsonLines.USUAL;
    return generated.problem(protocol, judge.capacity(), games.names, casesPerFile);
  }

  private TestLimits limits(Problem problem) {
    TestLimits limits = problem.limits();
    return solver.batchSize == null ? limits : limits.withAtMost(solver.batchSize);
  }

  private AnswerSource answers(JobRun run, SuppliedTests tests) throws IOException {
    AnswerFormat text = answerText.format();
    if (answers.hasSolver()) {
      Problem problem = problem();
      SolverAnswers solvers =
          solver.answers(
              answers,
              problem,
              tests,
              generated.shape(
                  input.isGiven() ? Capacity.PILES_ALONE : judge.capacity(), problem.constraints()),
              answers.hasProgram() ? casesPerFile : null);
      return answers.submissions == null
          ? solvers
          : new SubmissionAnswers(
              SubmissionFolder.read(answers.submissions, run.hadoop()),
              solver.program("", false, problem),
              solvers,
              new MissingTests(
                  (limits, rows) ->
                      generated.thorough(games.names, judge.capacity(), limits, rows)));
    }
    if (answers.inFiles) {
      return new JudgeAnswers(judge.required("--judge-answers", text), tests);
    }
    StoredAnswerOptions stored = answers.stored;
    WinnerWords spelling = stored.threshold == null ? text.words() : WinnerWords.of(null);
    String id = stored.id;
    if (id == null || stored.paths.isEmpty()) {
      return stored.samples
          ? new ColumnSamples(stored.columns(), spelling, id)
          : new ColumnAnswers(stored.columns(), spelling);
    }
    return new JoinedAnswers(
        input.files(
            run,
            stored.paths,
            ExpectedColumns.ofAnswers(id, stored.columns().winner())
                .reading(stored.columns().given()),
            RowFilter.ALL,
            null),
        id,
        stored.columns(),
        spelling,
        stored.samples);
  }
}
