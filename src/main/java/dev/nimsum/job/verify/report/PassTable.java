package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.count;
import static dev.nimsum.job.verify.report.Markup.number;

import dev.nimsum.job.verify.stats.PassRates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;

/** pass@k as the reports show it: for all ids, and for those of each group. */
final class PassTable {
  private PassTable() {}

  /** The heading and then the rows; empty if the run had no samples. */
  static List<List<String>> cells(Report report) {
    PassRates all = report.scores().samples.passes();
    if (all.ids() == 0) {
      return List.of();
    }
    List<Map.Entry<String, PassRates>> rows = new ArrayList<>(List.of(Map.entry("(all)", all)));
    for (Map.Entry<String, Score> group : report.scores().groups().shown()) {
      rows.add(Map.entry(group.getKey(), group.getValue().passes()));
    }
    NavigableSet<Long> steps = all.steps();
    // Groups may divide the samples of an id, and then all of them have fewer.
    rows.stream()
        .map(row -> row.getValue().fewest())
        .filter(fewest -> fewest > 0)
        .min(Long::compare)
        .ifPresent(steps::add);
    List<String> heading = new ArrayList<>();
    heading.add(Objects.requireNonNullElse(report.groupBy(), ""));
    heading.add("ids");
    steps.forEach(k -> heading.add("pass@" + k));
    List<List<String>> table = new ArrayList<>(List.of(heading));
    for (Map.Entry<String, PassRates> row : rows) {
      PassRates passes = row.getValue();
      List<String> cells = new ArrayList<>(List.of(row.getKey(), number(passes.ids())));
      steps.forEach(k -> cells.add(passes.reaches(k) ? Markup.percent(passes.at(k)) : "-"));
      table.add(cells);
    }
    return table;
  }

  /** What a reader must know to trust the table, a sentence each. */
  static List<String> notes(Report report) {
    SampleScore samples = report.scores().samples;
    PassRates all = samples.passes();
    List<String> notes = new ArrayList<>();
    if (all.fewest() < all.most()) {
      notes.add(
          "The ids have %s to %s samples, so k goes up to %1$s."
              .formatted(number(all.fewest()), number(all.most())));
    }
    if (all.unanswered() > 0) {
      notes.add(
          "Counted as failing for every k: " + count(all.unanswered(), "id") + " with no answer.");
    }
    if (samples.ungradable() > 0) {
      notes.add(
          "Never counted as right: %s that could not be graded."
              .formatted(count(samples.ungradable(), "sample")));
    }
    return notes;
  }
}
