package dev.nimsum.job.verify;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Rulebook;
import dev.nimsum.input.Input;
import dev.nimsum.input.InputWatch;
import dev.nimsum.input.Source;
import dev.nimsum.job.ExitCode;
import dev.nimsum.job.Format;
import dev.nimsum.job.Layout;
import dev.nimsum.job.OutputRequest;
import dev.nimsum.job.Run;
import dev.nimsum.job.Survey;
import dev.nimsum.output.Destination;
import dev.nimsum.output.StagedOutput;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.report.Baseline;
import dev.nimsum.report.Changes;
import dev.nimsum.report.Finding;
import dev.nimsum.report.HtmlReport;
import dev.nimsum.report.JUnitReport;
import dev.nimsum.report.Report;
import dev.nimsum.report.Tally;
import dev.nimsum.report.TextReport;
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

  public ExitCode run(Run run, Source source, Rulebook rules, OutputRequest request)
      throws IOException {
    Destination destination = Destination.folder(request.target(), run.hadoop());
    Format.Style style = Format.Style.of(request, destination);
    List<Path> inputs = Stream.concat(source.paths().stream(), answers.paths().stream()).toList();
    InputWatch watch = InputWatch.start(inputs, run.hadoop());
    try (StagedOutput output =
        StagedOutput.begin(
            destination, request.overwrite(), inputs, request.rejects(), run.summary().runId())) {
      Baseline baseline = baselineFolder == null ? null : readBaseline(run, baselineFolder);
      Input input = source.open();
      Layout layout = Layout.of(input.schemas(), choices, null, true, MismatchFile.ADDED);
      Schema mismatches = MismatchFile.schema(layout);
      Ledger.Plan plan =
          new Ledger.Plan(
              choices,
              Survey.broadcast(run, input, choices, rules),
              layout,
              new Format(
                  style,
                  mismatches,
                  input.notes().forOutput(mismatches, layout.unchanged()),
                  input.engine(),
                  true),
              baseline == null ? null : run.spark().broadcast(baseline),
              request.failFast());
      Totals totals = new Totals(new Tally(null, 1));
      String folder = request.target().replaceAll("/+$", "");
      Audit audit = new Audit(run, input, plan, output, folder, settings, totals);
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

  private static Baseline readBaseline(Run run, String folder) throws IOException {
    try (InputStream stored = run.open(folder + "/" + Baseline.FILE)) {
      return Baseline.read(folder, stored);
    } catch (FileNotFoundException missing) {
      throw new UsageException(
          "--baseline %s has no %s; name the --output of an earlier verify"
              .formatted(folder, Baseline.FILE),
          missing);
    }
  }

  private static ExitCode deliver(Audit audit, Report report, OutputRequest request)
      throws IOException {
    Totals totals = audit.totals();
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

  private static void requireSomethingChecked(Totals totals) {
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
