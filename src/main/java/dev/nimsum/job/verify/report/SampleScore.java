package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.PassRates;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** What is counted beside the answers where a row may have many. Otherwise it stays empty. */
public final class SampleScore implements Serializable {
  private final Score rows = new Score();
  private final PassRates passes = new PassRates();
  private long ungradable;

  public void addRow(boolean hasWrongSample) {
    rows.add(hasWrongSample);
  }

  public void addUngradable() {
    ungradable++;
  }

  void addAll(SampleScore other) {
    rows.addAll(other.rows);
    passes.addAll(other.passes);
    ungradable += other.ungradable;
  }

  public Score rows() {
    return rows;
  }

  public PassRates passes() {
    return passes;
  }

  long ungradable() {
    return ungradable;
  }

  /** As the summary stores it, with the score of all answers. */
  public Map<String, Object> fields(Score answers) {
    Map<String, Object> fields = new LinkedHashMap<>(answers.fields());
    fields.put("ungradable", ungradable);
    fields.put("ids", passes.ids());
    fields.put("ids_unanswered", passes.unanswered());
    fields.put("fewest", passes.fewest());
    fields.put("most", passes.most());
    return fields;
  }
}
