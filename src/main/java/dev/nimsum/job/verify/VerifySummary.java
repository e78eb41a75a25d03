package dev.nimsum.job.verify;

import dev.nimsum.game.Grade;
import dev.nimsum.job.run.Summary;
import dev.nimsum.job.verify.report.Changes;
import dev.nimsum.job.verify.report.Report;
import dev.nimsum.job.verify.report.Score;
import dev.nimsum.judge.grade.Judgement.Part;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.write.RowCounts;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The fields that {@code verify} adds to a summary. */
final class VerifySummary {
  private VerifySummary() {}

  static void fill(Summary summary, RowCounts counts, VerifyTotals totals, Report report) {
    summary.put("rows_read", counts.read());
    summary.put("rows_checked", totals.tally.total().checked());
    summary.put("rows_wrong", totals.tally.total().wrong());
    summary.put("rows_skipped", totals.rowsSkipped);
    summary.putRejects(counts.rejects());
    summary.put("extra_ids", report.extraIds());
    summary.put("grundy_not_checked", totals.tally.unchecked(Part.GRUNDY));
    summary.put("moves_not_checked", totals.tally.unchecked(Part.MOVE));

    Map<String, Object> variants = new LinkedHashMap<>();
    totals.tally.byVariant().forEach((variant, score) -> variants.put(variant, fields(score)));
    summary.put("variants", variants);

    Map<String, Long> verdicts = new LinkedHashMap<>();
    for (Verdict verdict : Verdict.values()) {
      if (totals.tally.count(verdict) > 0) {
        verdicts.put(verdict.code(), totals.tally.count(verdict));
      }
    }
    summary.put("verdicts", verdicts);

    Map<String, Long> moves = new LinkedHashMap<>();
    for (Grade grade : Grade.values()) {
      moves.put(grade.name().toLowerCase(Locale.ROOT), totals.tally.count(grade));
    }
    summary.put("moves", moves);

    if (report.changes() != null) {
      summary.put("baseline", fields(report.changes()));
    }
  }

  private static Map<String, Object> fields(Score score) {
    return new TreeMap<>(Map.of("checked", score.checked(), "wrong", score.wrong()));
  }

  private static Map<String, Object> fields(Changes changes) {
    return new TreeMap<>(
        Map.of(
            "newly_broken", changes.newlyBroken(),
            "fixed", changes.fixed(),
            "still_failing", changes.stillFailing(),
            "not_checked", changes.notChecked(),
            "exact", changes.exact()));
  }
}
