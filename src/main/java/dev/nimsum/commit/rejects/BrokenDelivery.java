package dev.nimsum.commit.rejects;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Selection;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a run whose input is broken from replacing good rows. */
public record BrokenDelivery(
    Scope scope, Contents result, RowCounts counts, List<StoredPath> rejects) {
  private static final int MOST_SHOWN = 5;

  /** With {@code isRerun}, the run replaces a part of the result, and must keep to the limit. */
  public void check(RejectLimit limit, boolean isRerun) throws IOException {
    if (counts.rejects().total() == 0 || scope.replaced().isEmpty() || limit.allowsAll()) {
      return;
    }
    if (isRerun && limit.isPassedBy(counts)) {
      throw refusal(
          Message.of(
              "%s of %s rows were rejected, which is more than %s allows",
              counts.rejects().total(), counts.read(), Setting.MAX_REJECTS),
          Message.of("raise it"));
    }
    Map<Map<String, String>, Long> labeled = labeledByUnit();
    if (labeled.values().stream().allMatch(rows -> rows >= counts.rejects().total())) {
      return;
    }
    Map<Map<String, String>, Long> rejected = rejectedByUnit();
    // A line that is too broken to show its unit may be of any.
    long anywhere = scope.units().isEmpty() ? 0 : rejected.getOrDefault(Map.of(), 0L);
    for (Map.Entry<Map<String, String>, Long> unit : labeled.entrySet()) {
      long good = unit.getValue();
      long bad = anywhere + rejected.getOrDefault(unit.getKey(), 0L);
      long old = bad > good ? oldRows(unit.getKey()) : 0;
      if (old > good) {
        throw refusal(
            Message.of(
                "most new rows%s were rejected (%s of %s), so %s would replace %s",
                unit.getKey().isEmpty() ? "" : " with " + Selection.of(unit.getKey()),
                bad,
                bad + good,
                good,
                old),
            Message.of("add %s 100%%", Setting.MAX_REJECTS));
      }
    }
  }

  private Map<Map<String, String>, Long> labeledByUnit() throws IOException {
    if (scope.units().isEmpty()) {
      return Map.of(Map.of(), counts.labeled());
    }
    Map<Map<String, String>, Long> units = new HashMap<>();
    result
        .newRows(scope.units(), scope.cut())
        .forEach((cell, rows) -> units.merge(scope.unitOf(cell), rows, Long::sum));
    return units;
  }

  private Map<Map<String, String>, Long> rejectedByUnit() throws IOException {
    Map<Map<String, String>, Long> units = new HashMap<>();
    RejectLines.forEach(
        rejects,
        line -> {
          RejectLine reject = line.reject();
          Map<String, String> unit =
              reject == null
                  ? Map.of()
                  : scope.unitOf(result.keys(RejectLines.cellsOf(reject, scope.units())));
          units.merge(unit.size() == scope.units().size() ? unit : Map.of(), 1L, Long::sum);
        });
    return units;
  }

  private long oldRows(Map<String, String> unit) throws IOException {
    long rows = 0;
    for (Map<String, String> cell : scope.replaced()) {
      rows += scope.unitOf(cell).equals(unit) ? result.oldRows(Selection.of(cell)) : 0;
    }
    return rows;
  }

  private UsageException refusal(Message why, Message otherFix) throws IOException {
    List<String> first = new ArrayList<>();
    RejectLines.forEach(
        rejects.subList(0, Math.min(MOST_SHOWN, rejects.size())),
        line -> {
          RejectLine reject = line.reject();
          if (reject != null && first.size() < MOST_SHOWN) {
            first.add(
                "\n  %s, %s: %s".formatted(reject.source(), reject.position(), reject.message()));
          }
        });
    return Refusal.RESULT_CONFLICT.because(
        "%s. So %s keeps its rows. Mend the input, or %s. The first rejects:%s",
        why, result.name(), otherFix, String.join("", first));
  }
}
