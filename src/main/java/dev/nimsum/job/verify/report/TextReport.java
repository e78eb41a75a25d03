package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.number;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** The report as a terminal shows it. */
public final class TextReport {
  private static final String INDENT = " ".repeat(12);

  private TextReport() {}

  public static String render(Report report) {
    return render(report, Finding::shown);
  }

  /** The same for a file. */
  static String renderStored(Report report) {
    return render(report, Finding::stored);
  }

  private static String render(Report report, Function<Finding, Finding.Evidence> evidence) {
    StringBuilder text = new StringBuilder(report.verdict() + ": " + report.headline() + "\n\n");
    text.append(report.comparesSolvers() ? SolverTable.text(report.solvers()) : accuracy(report));
    report
        .buildNotes()
        .forEach(note -> text.append('\n').append(note.replace("\n", "\n  ")).append('\n'));
    report.searchNotes().forEach(note -> text.append('\n').append(note).append('\n'));
    text.append(report.extraIds() > 0 ? report.extraIdNote() + "\n" : "");
    report.invalidTestNotes().forEach(note -> text.append(note).append('\n'));
    text.append(report.boundNotes().isEmpty() ? "" : "\n");
    report.boundNotes().forEach(note -> text.append(note).append('\n'));
    text.append(report.rowsSkipped() > 0 ? report.skipNote() + "\n" : "");
    text.append(report.changes() == null ? "" : "\n" + report.changes().text() + "\n");
    text.append(report.changes() == null && !report.speedNotes().isEmpty() ? "\n" : "");
    report.speedNotes().forEach(note -> text.append(note).append('\n'));
    text.append(report.diagnosis().isEmpty() ? "" : "\nDiagnosis: " + report.diagnosis() + "\n");
    report.findings().forEach(finding -> text.append(finding(finding, evidence.apply(finding))));
    return Markup.visible(text.toString());
  }

  private static String accuracy(Report report) {
    StringBuilder text = new StringBuilder(row("variant", "checked", "wrong", "accuracy"));
    Scoreboard scores = report.scores();
    scores.byVariant().forEach((variant, score) -> text.append(row(variant, score)));
    text.append('\n');
    report.byOutcome().forEach(outcome -> text.append(row(outcome.getKey(), outcome.getValue())));
    if (report.groupBy() != null) {
      text.append('\n').append(row(report.groupBy(), "checked", "wrong", "accuracy"));
      scores.groups().shown().forEach(group -> text.append(row(group.getKey(), group.getValue())));
    }
    text.append(passes(report));
    if (scores.hasConfusion() && report.failed()) {
      text.append('\n').append(row("winner", "said first", "said second", "neither"));
      for (boolean firstWins : new boolean[] {true, false}) {
        text.append(
            row(
                firstWins ? "first" : "second",
                number(scores.count(firstWins, true)),
                number(scores.count(firstWins, false)),
                number(scores.count(firstWins, null))));
      }
    }
    StringJoiner verdicts = new StringJoiner(", ", "\nVerdicts: ", "\n").setEmptyValue("");
    scores.verdicts().forEach((kind, count) -> verdicts.add(kind.words() + " " + number(count)));
    return text.append(verdicts).toString();
  }

  private static String passes(Report report) {
    List<List<String>> table = PassTable.cells(report);
    StringBuilder text = new StringBuilder(table.isEmpty() ? "" : "\n");
    for (List<String> cells : table) {
      text.append(String.format("  %-20s %14s", cells.get(0), cells.get(1)));
      cells.stream().skip(2).forEach(cell -> text.append(String.format(" %9s", cell)));
      text.append('\n');
    }
    PassTable.notes(report).forEach(note -> text.append("  ").append(note).append('\n'));
    return text.toString();
  }

  private static String row(String variant, Score score) {
    return row(variant, number(score.checked()), number(score.wrong()), score.accuracy());
  }

  private static String row(String variant, String checked, String wrong, String accuracy) {
    return String.format("  %-20s %14s %14s %9s\n", variant, checked, wrong, accuracy);
  }

  private static String finding(Finding finding, Finding.Evidence evidence) {
    return ("\n" + finding.title() + "\n")
        + field("input", finding.input())
        + field("board", finding.grid())
        + field("expected", finding.expected())
        + field("got", evidence.actual())
        + field("note", evidence.detail())
        + field("why", finding.why())
        // Indenting the later lines of a command would change it.
        + line("repeat", evidence.repeat());
  }

  private static String field(String name, String value) {
    return line(name, value.replace("\n", "\n" + INDENT));
  }

  private static String line(String name, String value) {
    return value.isEmpty() ? "" : String.format("  %-10s%s\n", name, value);
  }
}
