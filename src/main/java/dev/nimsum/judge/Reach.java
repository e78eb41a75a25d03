package dev.nimsum.judge;

import dev.nimsum.error.Message;
import dev.nimsum.sample.Range;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How far valid tests go towards the ends of each stated range. */
public final class Reach implements Serializable {
  /** A bound that no test reaches, and the number that comes nearest. */
  public static final class Gap {
    private final StatedRange range;
    private final boolean isUpper;
    private final long nearest;

    private Gap(StatedRange range, boolean isUpper, long nearest) {
      this.range = range;
      this.isUpper = isUpper;
      this.nearest = nearest;
    }

    private long bound() {
      return isUpper ? range.reachable().max() : range.reachable().min();
    }

    public Message describe() {
      return Message.of(
          "No test reaches the %s bound %s of %s: the %s %s is %s",
          isUpper ? "upper" : "lower",
          bound(),
          range.describe(),
          isUpper ? "largest" : "least",
          range.quantity(),
          nearest);
    }

    /** As the summary has it. */
    public Map<String, Object> fields() {
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("option", range.measure().setting.key());
      fields.put("of", range.quantity());
      fields.put("end", isUpper ? "upper" : "lower");
      fields.put("bound", bound());
      fields.put("nearest", nearest);
      return fields;
    }
  }

  private final Map<StatedRange, Range> seen = new HashMap<>();

  void add(StatedRange range, Range numbers) {
    seen.merge(
        range,
        numbers,
        (one, other) ->
            new Range(Math.min(one.min(), other.min()), Math.max(one.max(), other.max())));
  }

  public void addAll(Reach other) {
    other.seen.forEach(this::add);
  }

  /** Whether no test has been held against a range. */
  public boolean isEmpty() {
    return seen.isEmpty();
  }

  public List<Gap> gaps() {
    List<Gap> gaps = new ArrayList<>();
    seen.forEach(
        (range, numbers) -> {
          if (range.hasLowerBound() && numbers.min() > range.reachable().min()) {
            gaps.add(new Gap(range, false, numbers.min()));
          }
          if (numbers.max() < range.reachable().max()) {
            gaps.add(new Gap(range, true, numbers.max()));
          }
        });
    gaps.sort(
        Comparator.<Gap, StatedRange.Measure>comparing(gap -> gap.range.measure())
            .thenComparing(gap -> gap.range.quantity()));
    return gaps;
  }
}
