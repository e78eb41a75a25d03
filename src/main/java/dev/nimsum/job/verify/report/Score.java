package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.PassRates;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many rows of some group were checked, and how many of those were wrong. */
public final class Score implements Serializable {
  private long checked;
  private long wrong;

  /** Only a group has them, and only where there are samples. */
  private @Nullable PassRates passes;

  void add(boolean isWrong) {
    checked++;
    wrong += isWrong ? 1 : 0;
  }

  void addRight(long rows) {
    checked += rows;
  }

  void addAll(Score other) {
    checked += other.checked;
    wrong += other.wrong;
    if (other.passes != null) {
      passes().addAll(other.passes);
    }
  }

  PassRates passes() {
    if (passes == null) {
      passes = new PassRates();
    }
    return passes;
  }

  public long checked() {
    return checked;
  }

  public long wrong() {
    return wrong;
  }

  /** As the summary stores it. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new TreeMap<>(Map.of("checked", checked, "wrong", wrong));
    if (passes != null && passes.ids() > 0) {
      fields.put("pass_at_k", passes.fields());
    }
    return fields;
  }

  /** Such as {@code 3 of 10 answers wrong}. */
  String wrongAnswers() {
    return Markup.number(wrong) + " of " + Markup.count(checked, "answer") + " wrong";
  }

  String accuracy() {
    return checked == 0 ? "-" : Markup.percent((double) (checked - wrong) / (double) checked);
  }
}
