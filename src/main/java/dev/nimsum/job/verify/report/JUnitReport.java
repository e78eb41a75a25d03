package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.escape;

import dev.nimsum.judge.grade.Judgement;
import java.util.Locale;
import java.util.stream.Collectors;

/** The report as CI servers read it: one test for each variant, however many rows failed. */
public final class JUnitReport {
  private final StringBuilder tests = new StringBuilder();
  private int total;
  private int failures;
  private int errors;
  private int skipped;

  private JUnitReport() {}

  public static String render(Report report) {
    return new JUnitReport().suite(report);
  }

  private String suite(Report report) {
    report.tally().byVariant().forEach((variant, score) -> variant(report, variant, score));
    if (report.extraIds() > 0) {
      failures++;
      String message = Markup.count(report.extraIds(), "extra id");
      test("extra ids", outcome("failure", message, report.extraIdNote()));
    }
    if (report.tooManyRejects()) {
      errors++;
      String message = Markup.count(report.rowsRejected(), "row") + " rejected";
      test("rejected rows", outcome("error", message, "_rejects/ gives the reasons."));
    }
    if (report.rowsSkipped() > 0) {
      skipped++;
      test("skipped rows", outcome("skipped", report.skipNote(), ""));
    }
    String counts =
        String.format(
            Locale.ROOT,
            "tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\"",
            total,
            failures,
            errors,
            skipped,
            report.seconds());
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="nimsum verify" %s>
        %s  <system-out>%s</system-out>
        </testsuite>
        """
        .formatted(counts, tests, escape(TextReport.render(report)));
  }

  private void variant(Report report, String variant, Score score) {
    if (score.wrong() == 0) {
      test(variant, "");
      return;
    }
    failures++;
    String message =
        Markup.number(score.wrong()) + " of " + Markup.count(score.checked(), "answer") + " wrong";
    String smallest =
        report.tally().smallest(variant).stream()
            .map(JUnitReport::line)
            .collect(Collectors.joining("\n"));
    test(variant, outcome("failure", message, smallest));
  }

  private static String line(Example example) {
    Judgement judgement = example.judgement();
    return String.format(
        "%s: %s; expected %s, got '%s' (%s)%s",
        example.position(),
        example.verdict(),
        judgement.expected(),
        Markup.excerpt(judgement.actual()),
        example.place(),
        judgement.detail().isEmpty() ? "" : "; " + judgement.detail());
  }

  private static String outcome(String element, String message, String text) {
    return String.format(
        "<%s message=\"%s\">%s</%s>", element, escape(message), escape(text), element);
  }

  private void test(String name, String outcome) {
    total++;
    tests.append(
        String.format(
            "  <testcase classname=\"nimsum.verify\" name=\"%s\">%s</testcase>\n",
            escape(name), outcome));
  }
}
