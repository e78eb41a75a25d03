package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.escape;
import static dev.nimsum.job.verify.report.Markup.excerpt;
import static dev.nimsum.job.verify.report.Markup.number;

import dev.nimsum.judge.Timings;
import dev.nimsum.judge.grade.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The report as one page that loads nothing and runs no script. */
public final class HtmlReport {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>%1$s: nimsum verify</title>
      <style>
      %2$s</style>
      </head>
      <body>
      <header class="%3$s"><h1>%1$s <span>%4$s</span></h1><p>%5$s</p></header>
      <main>
      %6$s</main>
      </body>
      </html>
      """;

  private HtmlReport() {}

  public static String render(Report report) throws IOException {
    String body =
        (report.rowsSkipped() > 0 ? note(report.skipNote()) : "")
            + (report.extraIds() > 0 ? note(report.extraIdNote()) : "")
            + report.invalidTestNotes().stream().map(HtmlReport::note).collect(Collectors.joining())
            + (report.rowsRejected() > 0 ? note("_rejects/ says why rows were rejected.") : "")
            + (report.diagnosis().isEmpty() ? "" : note(report.diagnosis()))
            + (report.comparesSolvers() ? section("Solvers", solvers(report)) : "")
            + section("pass@k", passes(report))
            + section("Speed", paragraphs(report.speedNotes()))
            + report.findings().stream().map(HtmlReport::finding).collect(Collectors.joining())
            + section("Bounds that no test reaches", paragraphs(report.boundNotes()))
            + (report.changes() == null ? "" : changes(report.changes()))
            + (report.comparesSolvers() ? "" : accuracy(report))
            + section("Smallest failures in the input", examples(report.scores().smallest()));
    return PAGE.formatted(
        report.verdict(),
        style(),
        report.verdict().toLowerCase(Locale.ROOT),
        escape(report.headline()),
        escape(excerpt(report.subject())) + " · " + Markup.duration(report.seconds()),
        body);
  }

  private static String accuracy(Report report) {
    Scoreboard scores = report.scores();
    boolean anyMove = scores.moves().values().stream().anyMatch(count -> count > 0);
    return section("Accuracy by variant", Charts.accuracy("Variant", scores.byVariant().entrySet()))
        + section("Accuracy by winner", Charts.accuracy("Positions", report.byOutcome()))
        + (report.groupBy() == null
            ? ""
            : section(
                "Accuracy by group", Charts.accuracy(report.groupBy(), scores.groups().shown())))
        + section(
            "Accuracy by size",
            Charts.bySize("Largest pile", scores.byLargestPile)
                + Charts.bySize("Piles", scores.byPileCount)
                + Charts.bySize("Cells in play", scores.byCellsInPlay))
        + "<div class=row>\n"
        + section("Confusion matrix", confusion(scores))
        + section("Verdicts", counts(scores.verdicts(), Verdict::words))
        + section("Moves", anyMove ? counts(scores.moves(), grade -> grade) : "")
        + "</div>\n"
        + section(
            "Solver timings",
            report.solvers().isEmpty() ? "" : timings(report.solvers().get(0).score().timings()));
  }

  private static String solvers(Report report) {
    List<List<String>> cells = SolverTable.cells(report.solvers());
    List<String> rows = new ArrayList<>();
    for (SolverResult solver : report.solvers()) {
      rows.add(
          row(
              "td",
              solver.mark("bad", "good"),
              SolverTable.TEXT_COLUMNS,
              cells.get(rows.size() + 1)));
    }
    return table(
            "<thead><tr>" + row("th", "", SolverTable.TEXT_COLUMNS, cells.get(0)) + "</thead>\n",
            rows)
        + report.searchNotes().stream().map(HtmlReport::note).collect(Collectors.joining())
        + report.buildNotes().stream()
            .map(note -> block("Compile error", "bad", note))
            .collect(Collectors.joining());
  }

  private static String passes(Report report) {
    List<List<String>> cells = PassTable.cells(report);
    if (cells.isEmpty()) {
      return "";
    }
    return table(
            "<thead><tr>" + row("th", "", 1, cells.get(0)) + "</thead>\n",
            cells.stream().skip(1).map(each -> row("td", "", 1, each)).toList())
        + paragraphs(PassTable.notes(report));
  }

  private static String row(String tag, String firstStyle, int textColumns, List<String> cells) {
    StringBuilder row = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      String style = i == 0 ? firstStyle : i < textColumns ? "" : "n";
      row.append("<%s class=\"%s\">%s".formatted(tag, style, escape(cells.get(i))));
    }
    return row.toString();
  }

  private static String finding(Finding finding) {

    return section(
        finding.title(),
        "<div class=row>"
            + block("Input", "", finding.input())
            + block("Board", "grid", finding.grid())
            + block("Expected", "good", finding.expected())
            + block("Got", "bad", finding.stored().actual())
            + "</div>\n"
            + block("Note", "", finding.stored().detail())
            + block("Why", "prose", finding.why())
            + block("Repeat", "", finding.stored().repeat()));
  }

  private static String changes(BaselineChanges changes) {
    Baseline baseline = changes.baseline();
    String about = changes.exact() ? "" : "≈ ";
    String broken = examples(changes.brokenExamples());
    String fixed =
        changes.fixedExamples().stream()
            .map(example -> "<code>" + escape(example.position()) + "</code>")
            .collect(Collectors.joining(" "));
    return section(
        "Since the baseline",
        (changes.comparison() == null ? "" : paragraphs(List.of(changes.comparison().sentence())))
            + String.format(
                "<p>%s had %s of %s wrong. These are distinct positions%s.</p>\n",
                escape(baseline.folder()),
                number(baseline.rowsWrong()),
                Markup.count(baseline.rowsChecked(), "answer"),
                changes.exact() ? "" : ", estimated from a sample")
            + "<div class=row>"
            + figure(about + number(changes.newlyBroken()), "newly broken")
            + figure(about + number(changes.fixed()), "fixed")
            + figure(about + number(changes.stillFailing()), "still failing")
            + figure(about + number(changes.notChecked()), "not checked this time")
            + "</div>\n"
            + (broken.isEmpty() ? "" : "<h3>Smallest newly broken</h3>\n" + broken)
            + (fixed.isEmpty()
                ? ""
                : "<h3>Smallest fixed</h3>\n<p class=chips>" + fixed + "</p>\n"));
  }

  private static String confusion(Scoreboard scores) {
    if (!scores.hasConfusion()) {
      return "";
    }
    StringBuilder table =
        new StringBuilder(
            "<table class=matrix><thead><tr><th>Winner<th class=n>Said first"
                + "<th class=n>Said second<th class=n>Neither</thead>\n");
    for (boolean firstWins : new boolean[] {true, false}) {
      table.append("<tr><th>").append(firstWins ? "first" : "second");
      for (Boolean said : new Boolean[] {true, false, null}) {
        long count = scores.count(firstWins, said);
        String style = count == 0 ? "" : Objects.equals(said, firstWins) ? "good" : "bad";
        table.append("<td class=\"n ").append(style).append("\">").append(number(count));
      }
      table.append("</tr>\n");
    }
    return table + "</table>\n";
  }

  private static <K> String counts(Map<K, Long> counts, Function<K, String> name) {
    List<String> rows = new ArrayList<>();
    counts.forEach(
        (key, count) -> rows.add("<th>" + name.apply(key) + "<td class=n>" + number(count)));
    return table("", rows);
  }

  private static String timings(Timings timings) {
    if (timings.runs() == 0) {
      return "";
    }
    return "<div class=row>"
        + figure(number(timings.runs()), timings.runs() == 1 ? "run" : "runs")
        + figure(Markup.duration(timings.totalSeconds() / timings.runs()), "mean run")
        + figure(Markup.duration(timings.cpuSeconds()), "CPU time")
        + figure(Markup.duration(timings.longestSeconds()), "longest run")
        + figure(number(Math.round(timings.cases() / timings.totalSeconds())), "cases a second")
        + "</div>\n"
        + Charts.runTimes(timings.histogram());
  }

  private static String examples(List<Example> examples) {
    return table(
        "<thead><tr><th>Position<th>Expected<th>Got<th>Verdict</thead>\n",
        examples.stream().map(HtmlReport::exampleRow).toList());
  }

  private static String exampleRow(Example example) {
    return String.format(
        "<td><code>%s</code>%s<small>%s</small><td><code>%s</code><td><code>%s</code>"
            + "<td>%s<small>%s</small>",
        escape(example.position()),
        example.grid().isEmpty()
            ? ""
            : "<pre class=grid>" + escape(excerpt(example.grid())) + "</pre>",
        escape(example.place()),
        escape(example.judgement().expected()),
        escape(excerpt(example.judgement().actual().replace('\n', ' '))),
        example.verdict(),
        escape(example.judgement().detail()));
  }

  private static String table(String head, List<String> rows) {
    return rows.isEmpty()
        ? ""
        : "<table>" + head + "<tr>" + String.join("</tr>\n<tr>", rows) + "</tr></table>\n";
  }

  private static String section(String title, String html) {
    return html.isEmpty()
        ? ""
        : "<section><h2>" + escape(title) + "</h2>\n" + html + "</section>\n";
  }

  private static String block(String title, String style, String text) {
    return text.isEmpty()
        ? ""
        : String.format(
            "<div><h3>%s</h3><pre class=\"%s\">%s</pre></div>", title, style, escape(text));
  }

  private static String figure(String value, String label) {
    return "<p class=figure><b>" + value + "</b>" + label + "</p>";
  }

  private static String paragraphs(List<String> texts) {
    return texts.stream()
        .map(text -> "<p>" + escape(text) + "</p>\n")
        .collect(Collectors.joining());
  }

  private static String note(String text) {
    return "<p class=note>" + escape(text) + "</p>\n";
  }

  private static String style() throws IOException {
    try (InputStream css = HtmlReport.class.getResourceAsStream("report.css")) {
      return new String(Objects.requireNonNull(css).readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
