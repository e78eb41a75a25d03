package dev.nimsum.job.verify.report;

import dev.nimsum.judge.grade.Verdict;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The report as a terminal shows it. */
public final class TextReport {
  private static final String INDENT = " ".repeat(12);

  private TextReport() {}

  public static String render(Report report) {
    Scoreboard tally = report.tally();
    StringBuilder text = new StringBuilder(report.verdict() + ": " + report.headline() + "\n\n");
    String row = "  %-20s %14s %14s %9s\n";
    text.append(String.format(Locale.ROOT, row, "variant", "checked", "wrong", "accuracy"));
    tally
        .byVariant()
        .forEach(
            (variant, score) ->
                text.append(
                    String.format(
                        Locale.ROOT,
                        row,
                        variant,
                        Markup.number(score.checked()),
                        Markup.number(score.wrong()),
                        score.accuracy())));
    String verdicts =
        Arrays.stream(Verdict.values())
            .filter(verdict -> tally.count(verdict) > 0)
            .map(verdict -> verdict.words() + " " + Markup.number(tally.count(verdict)))
            .collect(Collectors.joining(", "));
    if (!verdicts.isEmpty()) {
      text.append("\nVerdicts: ").append(verdicts).append('\n');
    }
    if (report.extraIds() > 0) {
      text.append(report.extraIdNote()).append('\n');
    }
    if (report.rowsSkipped() > 0) {
      text.append(report.skipNote()).append('\n');
    }
    if (report.changes() != null) {
      text.append('\n').append(report.changes().sentence()).append('\n');
    }
    report.findings().forEach(finding -> text.append('\n').append(render(finding)));
    return Markup.visible(text.toString());
  }

  static String render(Finding finding) {
    return finding.title()
        + "\n"
        + field("input", Markup.excerpt(finding.input()))
        + field("expected", Markup.excerpt(finding.expected()))
        + field("got", finding.actual().isBlank() ? "(nothing)" : Markup.excerpt(finding.actual()))
        + field("note", finding.detail())
        + field("why", Markup.excerpt(String.join("\n", finding.why())))
        // Indenting the later lines of a command would change it.
        + line("repeat", finding.repeat());
  }

  private static String field(String name, String value) {
    return line(name, value.replace("\n", "\n" + INDENT));
  }

  private static String line(String name, String value) {
    return value.isEmpty() ? "" : String.format("  %-10s%s\n", name, value);
  }
}
