package dev.nimsum.write;

import dev.nimsum.error.Message;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How many rows were rejected and why, with the first as an example. */
public final class RejectCounts implements Serializable {
  private final Map<String, Long> byReason = new TreeMap<>();
  private @Nullable Message first;

  void count(String reason, Supplier<Message> example) {
    byReason.merge(reason, 1L, Long::sum);
    if (first == null) {
      first = example.get();
    }
  }

  void withdraw(String reason) {
    byReason.computeIfPresent(reason, (same, count) -> count == 1 ? null : count - 1);
  }

  /** Adds the counts of a later task. */
  void add(RejectCounts other) {
    other.byReason.forEach((reason, count) -> byReason.merge(reason, count, Long::sum));
    first = first == null ? other.first : first;
  }

  public long total() {
    return byReason.values().stream().mapToLong(Long::longValue).sum();
  }

  public Map<String, Long> byReason() {
    return byReason;
  }

  /** The place and message of the first reject. */
  public Message first() {
    return Objects.requireNonNullElse(first, Message.EMPTY);
  }
}
