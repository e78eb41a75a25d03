package dev.nimsum.job.verify;

import dev.nimsum.batch.Schema;
import dev.nimsum.commit.Destination;
import dev.nimsum.commit.OutputRequest;
import dev.nimsum.commit.StagedOutput;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.ExitCode;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.TablePlanner;
import dev.nimsum.job.verify.report.Baseline;
import dev.nimsum.job.verify.report.Changes;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.report.HtmlReport;
import dev.nimsum.job.verify.report.JUnitReport;
import dev.nimsum.job.verify.report.Report;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.job.verify.report.TextReport;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.InputWatch;
import dev.nimsum.read.Source;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.OutputSchema;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Checks the answer to every row, and writes the mismatches and the reports.
 *
 * @param baselineFolder the output of an earlier run, or null
 */
public record VerifyJob(
    ColumnChoices choices,
    AnswerSource answers,
    RuleSettings settings,
    @Nullable String baselineFolder) {

  public ExitCode run(JobRun run, Source source, Rulebook rules, OutputRequest request)
      throws IOException {
    Destination destination = Destination.folder(request.target(), run.hadoop());
    FileFormat.Style style = FileFormat.Style.of(request, destination);
    List<Path> inputs = Stream.concat(source.paths().stream(), answers.paths().stream()).toList();
    InputWatch watch = InputWatch.start(inputs, run.hadoop());
    try (StagedOutput output =
        StagedOutput.begin(
            destination, request.overwrite(), inputs, request.rejects(), run.summary().runId())) {
      Baseline baseline = baselineFolder == null ? null : readBaseline(run, baselineFolder);
      Input input = source.open();
      OutputSchema layout =
          OutputSchema.of(input.schemas(), choices, null, true, MismatchFile.ADDED);
      Schema mismatches = MismatchFile.schema(layout);
      RowChecker.Plan plan =
          new RowChecker.Plan(
              choices,
              TablePlanner.broadcast(run, input, choices, rules),
              layout,
              new FileFormat(
                  style,
                  mismatches,
                  input.notes().forOutput(mismatches, layout.unchanged()),
                  input.reader().encoder(),
                  true),
              baseline == null ? null : run.spark().broadcast(baseline),
              request.failFast());
      VerifyTotals totals = new VerifyTotals(new Scoreboard(null, 1));
      String folder = request.target().replaceAll("/+$", "");
      Verification audit = new Verification(run, input, plan, output, folder, settings, totals);
      List<Finding> findings = answers.check(audit);
      Report report =
          new Report(
              answers.describe(),
              totals.tally,
              totals.rejects.total(),
              totals.rejects.total() > request.maxRejects(),
              totals.rowsSkipped,
              totals.timings,
              findings,
              baseline == null ? null : Changes.between(baseline, totals.tally),
              run.seconds());
      watch.finish();
      return deliver(audit, report, request);
    } catch (Exception failure) {
      watch.explain(failure);
      throw failure;
    }
  }

  private static Baseline readBaseline(JobRun run, String folder) throws IOException {
    try (InputStream stored = run.open(folder + "/" + Baseline.FILE)) {
      return Baseline.read(folder, stored);
    } catch (FileNotFoundException missing) {
      throw new UsageException(
          "--baseline %s has no %s; name the --output of an earlier verify"
              .formatted(folder, Baseline.FILE),
          missing);
    }
  }

  private static ExitCode deliver(Verification audit, Report report, OutputRequest request)
      throws IOException {
    VerifyTotals totals = audit.totals();
    VerifySummary.fill(audit.run().summary(), totals, report);
    requireSomethingChecked(totals);
    audit.write("report.html", HtmlReport.render(report));
    audit.write("junit.xml", JUnitReport.render(report));
    audit.write(Baseline.FILE, Baseline.write(totals.tally));
    ExitCode exit =
        report.failed()
            ? ExitCode.WRONG_ANSWERS
            : report.tooManyRejects() ? ExitCode.TOO_MANY_REJECTS : ExitCode.SUCCEEDED;
    audit.output().commit(audit.run().end(exit));

    System.out.print(TextReport.render(report));
    System.err.printf(
        Locale.ROOT,
        "nimsum: verified in %.1f s; the report is %s/report.html%n",
        audit.run().seconds(),
        audit.folder());
    if (totals.rejects.total() > 0) {
      String place =
          request.rejects() == null
              ? audit.folder() + "/" + StagedOutput.REJECTS
              : request.rejects();
      System.err.printf(
          "nimsum: the rejected rows are listed in %s. The first: %s%n",
          place, totals.rejects.first());
    }
    return exit;
  }

  private static void requireSomethingChecked(VerifyTotals totals) {
    long checked = totals.tally.total().checked();
    long rejected = totals.rejects.total();
    if (totals.rowsRead != checked + rejected + totals.rowsSkipped) {
      throw new IllegalStateException(
          "read %d rows but checked %d, rejected %d and skipped %d"
              .formatted(totals.rowsRead, checked, rejected, totals.rowsSkipped));
    }
    if (totals.rowsRead == 0) {
      throw new UsageException("the input has no rows, so there is nothing to verify");
    }
    if (rejected == totals.rowsRead) {
      throw new UsageException(
          "every row was rejected, so there is nothing to verify. The first: "
              + totals.rejects.first());
    }
  }
}
