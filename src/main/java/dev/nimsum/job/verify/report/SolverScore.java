package dev.nimsum.job.verify.report;

import dev.nimsum.judge.Ruling;
import dev.nimsum.judge.Timings;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** How one solver has done, on the rows of one task or on all. */
public final class SolverScore implements Serializable {
  private final Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
  private final Map<Ruling, String> firstTests = new EnumMap<>(Ruling.class);
  private final Timings timings = new Timings();
  private long skipped;

  /**
   * Counts a row.
   *
   * @param judgement null if the row was skipped
   * @param test the name of the supplied test that has the row, or null
   */
  public void add(@Nullable Judgement judgement, @Nullable String test) {
    if (judgement == null) {
      skipped++;
    } else if (judgement.verdict() != null) {
      verdicts.merge(judgement.verdict(), 1L, Long::sum);
      if (test != null) {
        noteFailure(Ruling.of(judgement.verdict()), test);
      }
    }
  }

  public void addAll(SolverScore other) {
    other.verdicts.forEach((verdict, count) -> verdicts.merge(verdict, count, Long::sum));
    other.firstTests.forEach(this::noteFailure);
    timings.addAll(other.timings);
    skipped += other.skipped;
  }

  private void noteFailure(Ruling ruling, String test) {
    firstTests.merge(ruling, test, BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  public Timings timings() {
    return timings;
  }

  public Map<Verdict, Long> verdicts() {
    return verdicts;
  }

  public long wrong() {
    return verdicts.values().stream().mapToLong(Long::longValue).sum();
  }

  public long skipped() {
    return skipped;
  }

  /** That of its gravest failure. */
  public Ruling ruling() {
    return verdicts.keySet().stream()
        .map(Ruling::of)
        .max(Comparator.naturalOrder())
        .orElse(Ruling.ACCEPTED);
  }

  /** The first supplied test, by name, that earned it the {@link #ruling}; or empty. */
  String decidingTest() {
    return firstTests.getOrDefault(ruling(), "");
  }
}
