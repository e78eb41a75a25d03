package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Outcomes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How a run differs from its baseline, in distinct positions.
 *
 * @param notChecked those that failed then, and were not checked now
 * @param exact false if either run had too many failures to store, so that these come from a sample
 * @param comparison null unless the answers are in columns
 */
public record BaselineChanges(
    Baseline baseline,
    long newlyBroken,
    long fixed,
    long stillFailing,
    long notChecked,
    boolean exact,
    List<Example> brokenExamples,
    List<Example> fixedExamples,
    @Nullable Comparison comparison) {

  public static BaselineChanges between(
      Baseline baseline, Scoreboard scores, Outcomes.@Nullable Key pairedBy) {
    long[] failing = scores.failures.sorted();
    long ceiling = Math.min(baseline.ceiling(), scores.failures.ceiling());
    long[] before = baseline.fingerprints();
    long still = 0;
    long fixed = 0;
    long notChecked = 0;
    for (int i = 0; i < before.length && before[i] <= ceiling; i++) {
      if (Arrays.binarySearch(failing, before[i]) >= 0) {
        still++;
      } else if (scores.revisited.get(i)) {
        fixed++;
      } else {
        notChecked++;
      }
    }
    long broken = Arrays.stream(failing).filter(hash -> hash <= ceiling).count() - still;
    double scale = (double) Long.MAX_VALUE / ceiling;
    // A position that passes in one row and fails in another is not fixed.
    List<Example> fixedExamples =
        scores.passedNow.examples().stream()
            .filter(example -> example.fingerprint() <= ceiling)
            .filter(example -> Arrays.binarySearch(failing, example.fingerprint()) < 0)
            .toList();
    return new BaselineChanges(
        baseline,
        Math.round(broken * scale),
        Math.round(fixed * scale),
        Math.round(still * scale),
        Math.round(notChecked * scale),
        ceiling == Long.MAX_VALUE,
        scores.newlyBroken.examples(),
        fixedExamples,
        pairedBy == null ? null : Comparison.of(baseline, scores.outcomes, pairedBy));
  }

  /** As the summary stores them. */
  public Map<String, Object> fields() {
    Map<String, Object> fields =
        new TreeMap<>(
            Map.of(
                "newly_broken", newlyBroken,
                "fixed", fixed,
                "still_failing", stillFailing,
                "not_checked", notChecked,
                "exact", exact));
    if (comparison != null) {
      fields.put("paired", comparison.fields());
    }
    return fields;
  }

  /** The counts, and on a line of its own any comparison. */
  String text() {
    return sentence() + (comparison == null ? "" : "\n" + comparison.sentence());
  }

  String sentence() {
    return String.format(
        Locale.ROOT,
        "Since the baseline%s: %,d newly broken, %,d fixed, %,d still failing%s.",
        exact ? "" : " (estimated from a sample)",
        newlyBroken,
        fixed,
        stillFailing,
        notChecked == 0 ? "" : ", " + Markup.number(notChecked) + " not checked this time");
  }
}
