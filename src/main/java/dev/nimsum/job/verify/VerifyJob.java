package dev.nimsum.job.verify;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.job.run.Job;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Outcome;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.run.Summary;
import dev.nimsum.job.verify.report.Baseline;
import dev.nimsum.job.verify.report.BaselineChanges;
import dev.nimsum.job.verify.report.Diagnosis;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.report.HtmlReport;
import dev.nimsum.job.verify.report.JUnitReport;
import dev.nimsum.job.verify.report.Report;
import dev.nimsum.job.verify.report.Score;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.job.verify.report.SolverResult;
import dev.nimsum.job.verify.report.TextReport;
import dev.nimsum.job.verify.speed.SpeedCheck;
import dev.nimsum.judge.Reach;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import dev.nimsum.storage.Locations;
import dev.nimsum.write.RejectCounts;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.schema.OutputSchema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the answer to every row, and writes the mismatches and the reports. */
public record VerifyJob(
    ColumnChoices choices, AnswerSource answers, Repeater repeater, Grading grading)
    implements Job {

  @Override
  public List<Source> otherInputs() {
    return answers.sources();
  }

  @Override
  public Outcome run(Pass pass) throws IOException {
    JobRun run = pass.jobRun();
    Baseline baseline = grading.baseline() == null ? null : readBaseline(pass, grading.baseline());
    SpeedCheck speed = speedCheck(pass, baseline);
    Input input = pass.open();
    VerifyTotals totals = new VerifyTotals(null, 1);
    GroupBy groupBy = GroupBy.in(input.schemas(), grading.groupBy());
    Checked checked =
        input.isEmpty()
            ? Checked.of(List.of())
            : check(pass, input, groupBy, baseline, speed, totals);
    List<Finding> findings = checked.findings();
    pass.endReading();
    Wording wording = run.terminal().wording();
    // Among several solvers, no pattern is that of any one.
    String diagnosis =
        answers.namesSolvers()
            ? ""
            : Diagnosis.of(
                    totals.scores,
                    answers
                        .words()
                        .asIn(findings.isEmpty() ? "" : findings.get(0).shown().actual()))
                .in(wording);
    Report report =
        new Report(
            answers.describe().in(wording),
            totals.scores,
            pass.counts().rejects().total(),
            pass.hasTooManyRejects(),
            totals.rowsSkipped,
            checked.solvers(),
            diagnosis,
            diagnosis.isEmpty()
                ? findings
                : findings.stream().map(Finding::withoutReasons).toList(),
            groupBy.heading(),
            baseline == null
                ? null
                : BaselineChanges.between(baseline, totals.scores, answers.pairedBy()),
            run.seconds(),
            wording);
    summarize(report, groupBy, pass.counts(), run.summary());
    pass.checkCounts(rows(totals.scores).checked() + totals.rowsSkipped);
    requireSomethingChecked(pass);
    if (speed != null && input.isEmpty()) {
      speed.requireRows(totals.given());
    }

    pass.addFile("report.html", HtmlReport.render(report));
    pass.addFile("junit.xml", JUnitReport.render(report));
    pass.addFile(Baseline.FILE, Baseline.write(totals.scores, totals.times, answers.pairedBy()));
    return new Outcome(pass.commit(report.failed()), TextReport.render(report), notes(pass));
  }

  private Checked check(
      Pass pass,
      Input input,
      GroupBy groupBy,
      @Nullable Baseline baseline,
      @Nullable SpeedCheck speed,
      VerifyTotals totals)
      throws IOException {
    JobRun run = pass.jobRun();
    input
        .schemas()
        .forEach(
            (schema, source) ->
                answers
                    .numberColumns()
                    .forEach(
                        name ->
                            new ColumnFinder(schema, source)
                                .named(
                                    name,
                                    Message.of("the layout, or draw it with %s", Setting.PARAM))));
    OutputSchema output =
        OutputSchema.of(
            input.schemas(), choices, null, VerdictFile.added(answers), run.terminal()::warn);
    RowChecker.Plan plan =
        new RowChecker.Plan(
            choices,
            pass.broadcastRules(input, choices),
            output,
            baseline == null ? null : run.spark().broadcast(baseline),
            answers.numberColumns(),
            answers.needsGrundy(),
            answers.format(),
            answers.namesSolvers(),
            answers.hasSamples(),
            answers.pairedBy() != null,
            groupBy,
            grading.allRows(),
            run.terminal().wording());
    pass.setColumns(VerdictFile.schema(output), output.unchanged(), input);
    return answers.check(new Verification(pass, input, plan, repeater, totals, speed));
  }

  private @Nullable SpeedCheck speedCheck(Pass pass, @Nullable Baseline baseline)
      throws IOException {
    String folder = grading.baseline();
    if (grading.maxSlowdown() == null || folder == null) {
      return null;
    }
    SpeedCheck speed =
        new SpeedCheck(
            grading.maxSlowdown(),
            folder,
            baseline == null ? null : baseline.times(),
            isOutput(pass, folder));
    speed.requireTimes(answers.solverNames());
    return speed;
  }

  private static boolean isOutput(Pass pass, String folder) throws IOException {
    JobRun run = pass.jobRun();
    return Locations.real(Locations.parse(folder, run.hadoop()))
        .equals(Locations.real(Locations.parse(pass.target().name(), run.hadoop())));
  }

  /** A baseline that is also the output rolls on from run to run, and is missing at the first. */
  private static @Nullable Baseline readBaseline(Pass pass, String folder) throws IOException {
    JobRun run = pass.jobRun();
    try (InputStream stored = run.open(folder + "/" + Baseline.FILE)) {
      return Baseline.read(folder, stored);
    } catch (FileNotFoundException missing) {
      if (isOutput(pass, folder)) {
        run.terminal().note("there is no baseline yet; this run becomes it");
        return null;
      }
      throw Refusal.BAD_INPUT
          .because(
              "%s %s has no %s; name the %s of an earlier verify",
              Setting.BASELINE, folder, Baseline.FILE, Setting.OUTPUT)
          .causedBy(missing);
    }
  }

  /** Of rows, each of which may have many answers. */
  private Score rows(Scoreboard scores) {
    return answers.hasSamples() ? scores.samples.rows() : scores.total();
  }

  private void summarize(Report report, GroupBy groupBy, RowCounts counts, Summary summary) {
    Scoreboard scores = report.scores();
    summary.put("rows_read", counts.read());
    summary.put("rows_checked", rows(scores).checked());
    summary.put("rows_wrong", rows(scores).wrong());
    summary.put("rows_skipped", report.rowsSkipped());
    summary.putRejects(counts.rejects());
    summary.put("extra_ids", report.extraIds());
    summary.put("grundy_not_checked", scores.unchecked(Part.GRUNDY));
    summary.put("moves_not_checked", scores.unchecked(Part.MOVE));
    if (answers.hasSamples()) {
      summary.put("samples", scores.samples.fields(scores.total()));
      summary.put("pass_at_k", scores.samples.passes().fields());
    }
    Map<String, Object> variants = new LinkedHashMap<>();
    scores.byVariant().forEach((variant, score) -> variants.put(variant, score.fields()));
    summary.put("variants", variants);
    summary.put("verdicts", Verdict.byCode(scores.verdicts()));
    if (!report.solvers().isEmpty()) {
      summary.put("solvers", report.solvers().stream().map(SolverResult::fields).toList());
    }
    summary.put("moves", scores.moves());
    summary.put("confusion", scores.confusion());
    summary.put("won_positions", scores.byOutcome(true).fields());
    summary.put("lost_positions", scores.byOutcome(false).fields());
    if (report.groupBy() != null) {
      summary.put("group_by", groupBy.columns());
      summary.put("groups", scores.groups().fields());
      summary.put("other_groups", scores.groups().others().fields());
    }
    if (!scores.reach.isEmpty()) {
      summary.put(
          "bounds_not_reached", scores.reach.gaps().stream().map(Reach.Gap::fields).toList());
    }
    if (!report.diagnosis().isEmpty()) {
      summary.put("diagnosis", report.diagnosis());
    }
    if (report.changes() != null) {
      summary.put("baseline", report.changes().fields());
    }
  }

  private static void requireSomethingChecked(Pass pass) {
    pass.checkNotEmpty(", so there is nothing to verify");
    RowCounts counts = pass.counts();
    if (counts.read() > 0 && counts.rejects().total() == counts.read()) {
      throw Refusal.BAD_INPUT.because(
          "every row was rejected, so there is nothing to verify. The first: %s",
          counts.rejects().first());
    }
  }

  private static List<String> notes(Pass pass) {
    RejectCounts rejects = pass.counts().rejects();
    String done =
        String.format(
            Locale.ROOT,
            "verified in %.1f s; the report is %s/report.html",
            pass.jobRun().seconds(),
            pass.target().name().replaceAll("/+$", ""));
    String rejected =
        "the rejected rows are listed in %s. The first: %s"
            .formatted(pass.rejectsName(), rejects.first().in(pass.jobRun().terminal().wording()));
    return rejects.total() == 0 ? List.of(done) : List.of(done, rejected);
  }
}
