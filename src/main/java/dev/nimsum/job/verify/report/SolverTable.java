package dev.nimsum.job.verify.report;

import dev.nimsum.judge.Timings;
import dev.nimsum.judge.grade.Verdict;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The solvers by verdict and time, as cells of text. */
final class SolverTable {
  /** The solver, its result and the mark come before the numbers. */
  static final int TEXT_COLUMNS = 3;

  private SolverTable() {}

  /** The heading, and then a row for each solver. */
  static List<List<String>> cells(List<SolverResult> solvers) {
    Set<Verdict> seen = EnumSet.noneOf(Verdict.class);
    solvers.forEach(solver -> seen.addAll(solver.score().verdicts().keySet()));
    Map<String, Function<SolverResult, String>> columns = new LinkedHashMap<>();
    columns.put("", solver -> solver.mark("FAIL", "ok"));
    columns.put("solver", SolverResult::name);
    columns.put("result", SolverTable::result);
    for (Verdict verdict : seen) {
      columns.put(verdict.words(), solver -> count(solver.score().verdicts().get(verdict)));
    }
    if (solvers.stream().anyMatch(solver -> solver.score().skipped() > 0)) {
      columns.put("skipped", solver -> count(solver.score().skipped()));
    }
    columns.put("CPU time", solver -> time(solver, Timings::cpuSeconds));
    columns.put("longest run", solver -> time(solver, Timings::longestSeconds));
    return Stream.concat(
            Stream.of(List.copyOf(columns.keySet())),
            solvers.stream()
                .map(solver -> columns.values().stream().map(cell -> cell.apply(solver)).toList()))
        .toList();
  }

  /** The same in lines whose columns are as wide as they need to be. */
  static String text(List<SolverResult> solvers) {
    List<List<String>> rows = cells(solvers);
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      format.append(column < TEXT_COLUMNS ? "  %-" : "  %").append(Math.max(1, width)).append('s');
    }
    return rows.stream()
        .map(row -> format.toString().formatted(row.toArray()) + "\n")
        .collect(Collectors.joining());
  }

  /** A test's folder is shown too, since groups of tests often have the same file names. */
  private static String result(SolverResult solver) {
    String test = solver.score().decidingTest().replaceFirst(".*/([^/]*/[^/]*)$", "$1");
    return solver.words()
        + (test.isEmpty() ? "" : " on " + test)
        + (solver.isSlower() ? ", but slower" : "");
  }

  private static String count(@Nullable Long rows) {
    return rows == null || rows == 0 ? "-" : Markup.number(rows);
  }

  private static String time(SolverResult solver, ToDoubleFunction<Timings> seconds) {
    Timings timings = solver.score().timings();
    return timings.runs() == 0
        ? "-"
        : String.format(Locale.ROOT, "%.2f s", seconds.applyAsDouble(timings));
  }
}
