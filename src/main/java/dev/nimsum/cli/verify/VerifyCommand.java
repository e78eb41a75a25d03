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
import dev.nimsum.cli.syntax.Heading;
import dev.nimsum.cli.syntax.Options;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.WriteOptions;
import dev.nimsum.commit.mode.WriteModes;
import dev.nimsum.error.UsageException;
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
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.VerifyJob;
import dev.nimsum.job.verify.stored.ColumnAnswers;
import dev.nimsum.job.verify.stored.JoinedAnswers;
import dev.nimsum.job.verify.stored.JudgeAnswers;
import dev.nimsum.judge.Constraints;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Source;
import dev.nimsum.sample.Coverage;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.FormatOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Check a solver, or stored answers, and show the smallest case that fails.",
    customSynopsis = "nimsum verify (--input PATH... | --variant V) ANSWERS --output DIR [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  nimsum verify --variant nim --thorough --solver ./nim --protocol cases --output out/",
      "  nimsum verify --config problem.properties --input tests/ --judge-answers --output out/",
      "  nimsum verify --input games.csv --winner-column guess --move-column play --output out/",
      "  nimsum verify --input tests/ --answers model.jsonl --id-column id --winner-column winner \\",
      "      --baseline yesterday/ --output today/",
      "  nimsum --jars my.jar -- verify --input tests/ --solver-class my.Solver --output out/",
      "",
      "Exit codes: 0 all correct; 1 wrong answers; 2 bad usage or input; 3 correct, but with too",
      "many rejects; 4 failed."
    })
@Heading("Results")
public final class VerifyCommand extends JobCommand {
  @Mixin InputOptions input;

  @Heading("Input")
  @Option(
      names = "--variant",
      arity = "1..*",
      paramLabel = "V",
      description = "The game of every row, such as nim; with no input, the games to generate.")
  List<String> variants = new ArrayList<>();

  @Mixin GenerateOptions generated;

  @Mixin AnswerOptions stored;
  @Mixin SolverOptions solver;

  @Mixin LayoutOptions judge;
  @Mixin AnswerTextOptions answerText;

  @Heading("A judge's format")
  @Option(
      names = "--cases-per-file",
      paramLabel = "N",
      description = "The most cases in one input of a judge.")
  @Nullable Integer casesPerFile;

  @Option(
      names = "--output",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the reports, mismatches and counterexample.")
  String output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The files of mismatches: parquet, csv or jsonl (default: parquet).")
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
      description = "Say what is newly broken or fixed since the run with this output.")
  @Nullable String baseline;

  @Option(
      names = "--group-by",
      paramLabel = "C",
      description = "Show the accuracy by this column of the input too.")
  @Nullable String groupBy;

  @Option(names = "--all-rows", description = "Also write graded/: every row with its verdict.")
  boolean allRows;

  @Mixin RejectOptions rejects;
  @Mixin RuleOptions rules;

  @Override
  protected void check() {
    checkPositions();
    stored.check();
    solver.check();
    rejects.check();
    if (Stream.of(stored.isGiven(), solver.isGiven(), stored.inFiles).filter(given -> given).count()
        != 1) {
      throw new UsageException(
          "give one source of answers: columns (such as --winner-column), --judge-answers, --solver COMMAND with --layout TEXT or --protocol NAME, or --solver-class NAME");
    }
    if (solver.command == null && !stored.inFiles) {
      Options.refuseTyped(spec, AnswerTextOptions.TEXTS, "goes with --solver or --judge-answers");
    }
    Options.checkRange("--cases-per-file", casesPerFile, 1, Long.MAX_VALUE);
    if (!solver.isGiven()) {
      Options.refuseTyped(spec, SolverOptions.LIMITS, "goes with --solver or --solver-class");
    }
    if (!solver.isGiven() && !stored.inFiles) {
      Options.refuseTyped(
          spec,
          List.of("--piles", "--size", "--param", "--total-piles", "--cases-per-file"),
          "bounds the cases of a solver, or a judge's tests");
    }
    if (solver.command == null && !input.isGiven()) {
      Options.refuseTyped(
          spec, List.of("--layout", "--protocol"), "goes with --solver, and not with a class");
    }
    AnswerFormat text = answerText.format();
    var unused =
        stored.inFiles || solver.command != null
            ? judge.required(stored.inFiles ? "--judge-answers" : "--solver", text)
            : judge.protocol(text);
  }

  private void checkPositions() {
    if (!input.isGiven() && solver.isGiven()) {
      if (variants.isEmpty()) {
        throw new UsageException("give --input PATH, or --variant V to have the cases generated");
      }
      if (!input.conditions.isEmpty()) {
        throw new UsageException(
            "--where chooses among the rows of an input; add --input, or drop it");
      }
      var unused = generated.request(variants, judge.capacity());
      generated.params().forEach(this::requireUse);
      return;
    }
    input.check();
    // A config file that describes a problem may have them, and serves an input too.
    if (GenerateOptions.ONLY_TO_GENERATE.stream()
            .anyMatch(spec.commandLine().getParseResult()::hasMatchedOption)
        || variants.size() > 1) {
      throw new UsageException(
          "--rows, --thorough, several variants and the like generate the cases; drop them or the input");
    }
  }

  private void requireUse(Param param) {
    Capacity capacity = solver.command == null ? Capacity.PILES_ALONE : judge.capacity();
    String name = ColumnChoices.fold(param.name());
    if (variants.stream().noneMatch(variant -> new VariantTemplate(variant).names().contains(name))
        && (capacity.listsSet() || Constraints.column(param, capacity).isEmpty())) {
      throw new UsageException(
          "--param %s would not be tested, since neither --variant nor the layout has it; write {%s} in the variant, or drop it"
              .formatted(param, param.name()));
    }
  }

  @Override
  protected Outcome run(JobRun run) throws IOException {
    Rulebook rulebook = judge.checked(rules.rulebook(run::open), variants);
    ColumnChoices choices =
        input.isGiven()
            ? input.choices(variants.isEmpty() ? null : variants.get(0))
            : ColumnChoices.BY_NAME;
    AnswerFormat inFiles = stored.inFiles ? answerText.format() : null;
    Source source =
        input.isGiven() ? input.source(run, choices, judge, inFiles) : generate(run, rulebook);
    SuppliedTests tests =
        new SuppliedTests(
            source,
            stored.isGiven() ? null : input.tests(judge, inFiles),
            generated.constraints(casesPerFile),
            run.hadoop());
    if (solver.command != null && !input.allowEmpty) {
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
            new Grading(groupBy, allRows, baseline));
    return Pass.run(job, run, source, rulebook, Target.folder(output, options, run.hadoop()));
  }

  private Source generate(JobRun run, Rulebook rulebook) {
    SampleRequest request = generated.request(variants, judge.capacity());
    Coverage.require(request, generated.constraints(casesPerFile).piles(), rulebook);
    return new GeneratedSource(run, request, rulebook);
  }

  private AnswerSource answers(JobRun run, SuppliedTests tests) throws IOException {
    AnswerFormat text = answerText.format();
    if (solver.isGiven()) {
      Protocol protocol =
          solver.command == null ? JsonLines.USUAL : judge.required("--solver", text);
      return solver.answers(
          generated.problem(protocol, variants),
          tests,
          generated.shape(input.isGiven() ? Capacity.PILES_ALONE : judge.capacity()),
          solver.command == null ? null : casesPerFile);
    }
    if (stored.inFiles) {
      return new JudgeAnswers(judge.required("--judge-answers", text), tests);
    }
    WinnerWords spelling = stored.threshold == null ? text.words() : WinnerWords.of(null);
    String id = stored.id;
    if (id == null) {
      return new ColumnAnswers(stored.columns(), spelling);
    }

    return new JoinedAnswers(
        input.files(
            run, stored.paths, ExpectedColumns.ofAnswers(id, stored.winner), RowFilter.ALL, null),
        id,
        stored.columns(),
        spelling);
  }
}
