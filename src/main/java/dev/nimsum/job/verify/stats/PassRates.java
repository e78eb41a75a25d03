package dev.nimsum.job.verify.stats;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * pass@k over some ids: the chance that k of an id's samples, drawn without replacement, hold a
 * right one. It keeps whole numbers, so the result does not depend on how ids fell to tasks.
 */
public final class PassRates implements Serializable {
  /** By the number of samples, and then by that of the right ones, how many ids have them. */
  private final NavigableMap<Long, Map<Long, Long>> answered = new TreeMap<>();

  /** These fail for every k, and so put no limit on it. */
  private long unanswered;

  private long ids;

  public void add(Tally tally) {
    if (tally.kind() == Tally.Kind.ANSWERED) {
      add(tally.samples(), tally.right(), 1);
    } else {
      unanswered++;
      ids++;
    }
  }

  private void add(long samples, long right, long count) {
    answered.computeIfAbsent(samples, first -> new TreeMap<>()).merge(right, count, Long::sum);
    ids += count;
  }

  public void addAll(PassRates other) {
    other.answered.forEach(
        (samples, byRight) -> byRight.forEach((right, count) -> add(samples, right, count)));
    unanswered += other.unanswered;
    ids += other.unanswered;
  }

  public long ids() {
    return ids;
  }

  public long unanswered() {
    return unanswered;
  }

  /** The samples of the answered id that has the fewest; 0 if there is none. */
  public long fewest() {
    return answered.isEmpty() ? 0 : answered.firstKey();
  }

  public long most() {
    return answered.isEmpty() ? 0 : answered.lastKey();
  }

  /** Whether pass@k has an unbiased estimate. */
  public boolean reaches(long k) {
    return ids > 0 && (answered.isEmpty() || k <= fewest());
  }

  /** The powers of two that it reaches, and the largest k. */
  public NavigableSet<Long> steps() {
    NavigableSet<Long> steps = new TreeSet<>();
    long largest = ids == 0 ? 0 : Math.max(1, fewest());
    for (long k = 1; k < 2 * largest; k *= 2) {
      steps.add(Math.min(k, largest));
    }
    return steps;
  }

  /** For a k that it {@link #reaches}. */
  public double at(long k) {
    double passing = 0;
    for (Map.Entry<Long, Map<Long, Long>> bySamples : answered.entrySet()) {
      long samples = bySamples.getKey();
      // C(samples - right, k) / C(samples, k), with one more factor for each right sample.
      double allWrong = 1;
      long factors = 0;
      for (Map.Entry<Long, Long> byRight : bySamples.getValue().entrySet()) {
        for (; factors < byRight.getKey() && allWrong > 0; factors++) {
          allWrong = allWrong * (double) (samples - factors - k) / (double) (samples - factors);
        }
        passing += (1 - allWrong) * (double) byRight.getValue();
      }
    }
    // The last digits are rounding errors, which would turn 0.4 into 0.39999999999999997.
    return Math.rint(passing / (double) ids * 1e14) / 1e14;
  }

  /** As the summary stores it. */
  public Map<String, Double> fields() {
    Map<String, Double> fields = new LinkedHashMap<>();
    steps().forEach(k -> fields.put(k.toString(), at(k)));
    return fields;
  }
}
