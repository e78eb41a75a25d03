package dev.nimsum.commit.mode;

import com.google.errorprone.annotations.FormatMethod;
import dev.nimsum.commit.history.Load;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replaces the partitions that get rows, where that neither doubles a row nor loses one. */
record OverwritePartitions() implements WriteMode {
  private static final String VARIANT = "variant";

  @Override
  public void check(Change change) throws IOException {
    change.checkNotOnlyRejects(this);
    for (String column : change.where().columns()) {
      if (!change.plainPartitions().contains(column) || column.equals("params")) {
        throw refusal(
            "%s selects by %s, but that is no plain partition column of %s, so other rows would be lost",
            Setting.WHERE, Rejection.quote(column), change.result().name());
      }
      change.checkKept(column);
    }
    change.result().checkPartitionsReplaceable();
  }

  @Override
  public Scope replaces(Change change) throws IOException {
    List<String> columns = change.result().partitions();
    List<String> units = columns.stream().filter(column -> !Change.isRespelled(column)).toList();
    Selection cut = change.cut();
    Set<Map<String, String>> written = change.newCells(columns, cut);
    for (String column : units) {
      change.checkSpelledAlike(column, written.stream().map(cell -> cell.get(column)).toList());
    }
    Selection around = cut.columns().isEmpty() ? Selection.around(written, units) : cut;
    Set<Map<String, String>> old = change.result().oldCells(columns, around);
    Set<Map<String, String>> replaced = new HashSet<>(old);
    replaced.retainAll(written);
    if (!replaced.isEmpty()) {
      checkChosen(change);
    }
    Set<Map<String, String>> staying = new HashSet<>(old);
    staying.removeAll(written);
    Scope scope = new Scope(change.where(), cut, written, replaced, staying, units);
    Set<Map<String, String>> renewed =
        written.stream().map(scope::unitOf).collect(Collectors.toSet());
    // A run for one variant says nothing of the others.
    boolean isOneVariant = change.request().recipe().variant() != null && columns.contains(VARIANT);
    for (Map<String, String> partition : staying) {
      boolean isOtherVariant = isOneVariant && renewed.contains(scope.unitOf(partition));
      if (!cut.columns().isEmpty() && !isOtherVariant) {
        throw stale(partition, Message.of("%s selects it", Setting.WHERE));
      }
    }
    staying.removeIf(partition -> !renewed.contains(scope.unitOf(partition)));
    checkNoneFromSameInput(change, staying);
    return cut.columns().isEmpty() || cut.columns().contains(VARIANT) || !staying.isEmpty()
        ? scope
        : Scope.of(change.where(), cut, replaced);
  }

  /** Partitions that nobody chose hold the rows of every day. */
  private static void checkChosen(Change change) throws IOException {
    List<String> plain = change.plainPartitions();
    boolean namesVariant = change.where().columns().contains(VARIANT) || change.namesPartitions();
    if (plain.isEmpty() || (plain.equals(List.of(VARIANT)) && !namesVariant)) {
      throw refusal(
          "%s is partitioned by %s, so all its other rows there would be lost",
          change.result().name(),
          plain.isEmpty() ? "no plain column" : "no plain column but variant");
    }
  }

  /** A row whose variant has changed since it was last read, or mended, would be there twice. */
  private static void checkNoneFromSameInput(Change change, Set<Map<String, String>> staying) {
    Request request = change.request();
    for (Load load : staying.isEmpty() ? List.<Load>of() : change.history().loads()) {
      if (load.recipe().hasRulesOf(request.recipe())
          && (!load.mended().hasNone() || load.inputs().stream().anyMatch(request::spans))) {
        for (Map<String, String> partition : load.partitions()) {
          if (staying.contains(partition)) {
            throw stale(partition, Message.of("they may be those of this input as it was"));
          }
        }
      }
    }
  }

  private static UsageException stale(Map<String, String> partition, Message why) {
    return refusal(
        "the partition %s would keep its old rows, though %s", Selection.of(partition), why);
  }

  /** The arguments are those of {@link Message#of}. */
  @FormatMethod
  private static UsageException refusal(String format, @Nullable Object... arguments) {
    return Refusal.RESULT_CONFLICT.because(
        "%s overwrite-partitions: %s. Use %s replace, which replaces just the rows that %s selects",
        Setting.MODE, Message.of(format, arguments), Setting.MODE, Setting.WHERE);
  }

  @Override
  public String toString() {
    return "overwrite-partitions";
  }
}
