package dev.nimsum.write;

import dev.nimsum.job.run.Summary;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How many rows were rejected and why, with the first as an example. */
public final class RejectCounts implements Serializable {
  private static final long serialVersionUID = 1;

  private final Map<String, Long> byReason = new TreeMap<>();
  private @Nullable String first;

  void count(String reason, Supplier<String> example) {
    byReason.merge(reason, 1L, Long::sum);
    if (first == null) {
      first = example.get();
    }
  }

  /** Adds the counts of a later task. */
  public void add(RejectCounts other) {
    other.byReason.forEach((reason, count) -> byReason.merge(reason, count, Long::sum));
    if (first == null) {
      first = other.first;
    }
  }

  public long total() {
    return byReason.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The place and message of the first reject. */
  public String first() {
    return first == null ? "" : first;
  }

  public void describe(Summary summary) {
    summary.put("rows_rejected", total());
    summary.put("reject_reasons", byReason);
  }
}
