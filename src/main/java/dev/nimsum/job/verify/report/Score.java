package dev.nimsum.job.verify.report;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.TreeMap;

/** How many rows of some group were checked, and how many of those were wrong. */
public final class Score implements Serializable {
  private long checked;
  private long wrong;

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
  }

  public long checked() {
    return checked;
  }

  public long wrong() {
    return wrong;
  }

  /** As the summary stores it. */
  public Map<String, Object> fields() {
    return new TreeMap<>(Map.of("checked", checked, "wrong", wrong));
  }

  /** Such as {@code 3 of 10 answers wrong}. */
  String wrongAnswers() {
    return Markup.number(wrong) + " of " + Markup.count(checked, "answer") + " wrong";
  }

  /** Rounded down, so that it reads 100% only if no answer is wrong. */
  String accuracy() {
    if (checked == 0) {
      return "-";
    }
    return BigDecimal.valueOf(100 * (checked - wrong))
            .divide(BigDecimal.valueOf(checked), 2, RoundingMode.DOWN)
            .stripTrailingZeros()
            .toPlainString()
        + "%";
  }
}
