package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Outcomes;
import dev.nimsum.job.verify.stats.PairedSums;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The accuracy of stored answers against that of a baseline, on the rows that both runs graded. */
public sealed interface Comparison {
  /** As the summary stores it. */
  Map<String, Object> fields();

  String sentence();

  /** The baseline must have the {@link Outcomes} of some of the same rows, told apart alike. */
  static Comparison of(Baseline baseline, Outcomes now, Outcomes.Key by) {
    Outcomes.Stored then = baseline.outcomes();
    if (then == null) {
      return new Unpaired(
          "the baseline does not list the rows that it graded, since it is a solver's or an earlier release made it; grade its answers again");
    }
    if (then.by() != by) {
      return new Unpaired(
          "the baseline tells its rows apart by %s, and this run by %s; grade both in the same way"
              .formatted(then.by().word(), by.word()));
    }
    PairedSums sums = new PairedSums();
    now.forEachPair(then.outcomes(), sums);
    boolean exact = now.isWhole() && then.outcomes().isWhole();
    if (sums.pairs() == 0) {
      return new Unpaired(
          (exact ? "the two runs graded" : "the samples that the two runs keep have")
              + " no row with the same "
              + (by == Outcomes.Key.ID ? "id and position" : "position"));
    }
    return new Paired(by, sums, exact);
  }

  /** No difference can be given. */
  record Unpaired(String why) implements Comparison {
    @Override
    public Map<String, Object> fields() {
      return Map.of("unavailable", why);
    }

    @Override
    public String sentence() {
      return "There is no paired difference in accuracy: " + why + ".";
    }
  }

  /**
   * The difference, now minus then.
   *
   * @param exact false if either run had too many rows to store, so that the pairs are a sample
   */
  record Paired(Outcomes.Key by, PairedSums sums, boolean exact) implements Comparison {
    @Override
    public Map<String, Object> fields() {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("by", by.word());
      fields.put("pairs", sums.pairs());
      fields.put("baseline_accuracy", sums.accuracyThen());
      fields.put("accuracy", sums.accuracyNow());
      fields.put("difference", sums.difference());
      fields.put("interval", List.of(sums.lower(), sums.upper()));
      fields.put("exact", exact);
      return fields;
    }

    @Override
    public String sentence() {
      return "Accuracy on %s %s that both runs graded: %s then, %s now, a difference of %s points (95%% interval %s to %s)."
          .formatted(
              exact ? "the" : "a sample of",
              Markup.count(sums.pairs(), by.word()),
              Markup.percent(sums.accuracyThen()),
              Markup.percent(sums.accuracyNow()),
              Markup.points(sums.difference()),
              Markup.points(sums.lower()),
              Markup.points(sums.upper()));
    }
  }
}
