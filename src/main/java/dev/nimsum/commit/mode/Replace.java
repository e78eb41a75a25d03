package dev.nimsum.commit.mode;

import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces the rows that the run's {@link Selection} covers, wherever they are, and no others. */
record Replace() implements WriteMode {
  @Override
  public List<String> partitionsFor(Selection where) {
    return Stream.concat(where.columns().stream(), Stream.of("variant")).distinct().toList();
  }

  @Override
  public void check(Selection where) {
    if (where.columns().isEmpty()) {
      throw Refusal.BAD_SETTING.because(
          "%s replace needs %s, as in %s date=2026-01-31. To replace all rows, use %s",
          Setting.MODE, Setting.WHERE, Setting.WHERE, Setting.OVERWRITE);
    }
  }

  @Override
  public void check(Change change) throws IOException {
    change.checkNotOnlyRejects(this);
    for (String column : change.where().columns()) {
      if (Change.isRespelled(column)) {
        throw change
            .result()
            .cannotCut(
                column,
                "nimsum respells it, so a row may be selected in the one and not in the other");
      }
      change.checkKept(column);
      change.result().checkCuttable(column, change.inputTypes(column));
    }
    var unused = change.cut();
  }

  @Override
  public Scope replaces(Change change) throws IOException {
    Selection cut = change.cut();
    Scope scope = Scope.of(change.where(), cut, change.result().oldCells(cut.columns(), cut));
    Set<Map<String, String>> renewed =
        change.newCells(cut.columns(), cut).stream().map(scope::unitOf).collect(Collectors.toSet());
    for (Map<String, String> old : scope.replaced()) {
      if (!renewed.contains(scope.unitOf(old))) {
        throw Refusal.RESULT_CONFLICT.because(
            "%s has rows with %s, but this run has labeled none, so nothing was replaced. Check the input, or leave that value out of %s",
            change.result().name(), Selection.of(scope.unitOf(old)), Setting.WHERE);
      }
    }
    return scope;
  }

  @Override
  public String toString() {
    return "replace";
  }
}
