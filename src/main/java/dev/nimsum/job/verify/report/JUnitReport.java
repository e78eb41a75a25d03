package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.escape;

import dev.nimsum.job.verify.speed.SpeedChange;
import dev.nimsum.judge.grade.Judgement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The report as CI servers read it: one test for each variant, or for each of several solvers,
 * however many rows failed. It keeps to Ant's schema, the strictest of the usual ones.
 */
public final class JUnitReport {
  /** A test whose outcome is the name of an XML element, or empty if it passed. */
  private record TestCase(
      String name, String outcome, String message, String text, double seconds) {
    TestCase(String name, String outcome, String message, String text) {
      this(name, outcome, message, text, 0);
    }

    String toXml() {
      String body =
          "<%s type=\"nimsum.%1$s\" message=\"%s\">%s</%1$s>"
              .formatted(outcome, escape(message), escape(text));
      return String.format(
          Locale.ROOT,
          "  <testcase classname=\"nimsum.verify\" name=\"%s\" time=\"%.3f\">%s</testcase>\n",
          escape(name),
          seconds,
          outcome.isEmpty() ? "" : body);
    }
  }

  private JUnitReport() {}

  public static String render(Report report) {
    List<TestCase> tests = new ArrayList<>();
    if (report.comparesSolvers()) {
      report.solvers().forEach(solver -> tests.add(solver(solver)));
    } else {
      report.scores().byVariant().forEach((name, score) -> tests.add(variant(report, name, score)));
    }
    for (SolverResult solver : report.solvers()) {
      SpeedChange speed = solver.speed();
      if (speed != null && speed.kind().isCompared()) {
        String outcome = speed.failed() ? "failure" : "";
        tests.add(
            new TestCase("speed of " + solver.name(), outcome, speed.words(), "", speed.seconds()));
      }
    }
    if (report.extraIds() > 0) {
      String message = Markup.count(report.extraIds(), "extra id");
      tests.add(new TestCase("extra ids", "failure", message, report.extraIdNote()));
    }
    if (!report.invalidTestNotes().isEmpty()) {
      String message = "a test breaks a constraint, or has a wrong answer";
      tests.add(
          new TestCase(
              "invalid tests", "failure", message, String.join("\n", report.invalidTestNotes())));
    }
    if (report.tooManyRejects()) {
      String message = Markup.count(report.rowsRejected(), "row") + " rejected";
      tests.add(new TestCase("rejected rows", "error", message, "_rejects/ gives the reasons."));
    }
    if (report.rowsSkipped() > 0) {
      tests.add(new TestCase("skipped rows", "error", report.skipNote(), ""));
    }
    List<String> outcomes = tests.stream().map(TestCase::outcome).toList();
    return String.format(
        Locale.ROOT,
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="nimsum verify" timestamp="%s" hostname="localhost" tests="%d" failures="%d" errors="%d" time="%.3f">
          <properties/>
        %s  <system-out>%s</system-out>
          <system-err/>
        </testsuite>
        """,
        DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
            LocalDateTime.now(ZoneOffset.UTC).minusSeconds((long) report.seconds()).withNano(0)),
        tests.size(),
        Collections.frequency(outcomes, "failure"),
        Collections.frequency(outcomes, "error"),
        report.seconds(),
        tests.stream().map(TestCase::toXml).collect(Collectors.joining()),
        escape(TextReport.renderStored(report)));
  }

  private static TestCase solver(SolverResult solver) {
    return new TestCase(
        solver.name(),
        solver.isAsExpected() ? "" : "failure",
        solver.sentence(),
        solver.buildError().isEmpty()
            ? SolverTable.text(List.of(solver)) + solver.searchNote()
            : Markup.excerpt(solver.buildError()),
        solver.score().timings().cpuSeconds());
  }

  private static TestCase variant(Report report, String name, Score score) {
    List<String> smallest = report.scores().smallest(name).stream().map(JUnitReport::line).toList();
    String outcome = score.wrong() == 0 ? "" : "failure";
    return new TestCase(name, outcome, score.wrongAnswers(), String.join("\n", smallest));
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
}
