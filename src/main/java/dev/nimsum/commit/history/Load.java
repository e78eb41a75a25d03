package dev.nimsum.commit.history;

import dev.nimsum.read.Selection;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run, for as long as some of its rows are in the result.
 *
 * @param run its tag
 * @param variants those of its rows
 * @param partitions those that still hold its rows; one with no column if the result has none
 * @param mended the rejects that it has labeled
 */
public record Load(
    String run,
    int exitCode,
    boolean replaced,
    @Nullable String batchId,
    Recipe recipe,
    Selection where,
    Set<String> variants,
    Set<Map<String, String>> partitions,
    List<Loaded> inputs,
    RejectIds mended) {
  /** The rows that it took of an input. */
  Selection rowsOf(Loaded input) {
    return where.narrowedBy(input.folders());
  }

  Load with(Set<Map<String, String>> otherPartitions, List<Loaded> otherInputs) {
    return new Load(
        run,
        exitCode,
        replaced,
        batchId,
        recipe,
        where,
        variants,
        otherPartitions,
        otherInputs,
        mended);
  }

  Load with(Recipe other) {
    return new Load(
        run, exitCode, replaced, batchId, other, where, variants, partitions, inputs, mended);
  }

  /**
   * What is left once a scope is replaced, if anything.
   *
   * @param isReadAgain whether the replacing run puts back the same rows of an input
   * @param written the partitions of that run
   */
  Optional<Load> without(
      Scope scope, Predicate<Loaded> isReadAgain, Set<Map<String, String>> written) {
    List<Map<String, String>> hit = partitions.stream().filter(scope::touches).toList();
    if (hit.isEmpty()) {
      return Optional.of(this);
    }
    List<Selection> gaps =
        scope.partitions() == null
            ? List.of(scope.asked())
            : hit.stream().map(Selection::of).toList();
    Set<Map<String, String>> left = new LinkedHashSet<>(partitions);
    left.removeIf(scope::covers);
    boolean keepsRows = !left.isEmpty();
    boolean getsRowsBack = false;
    List<Loaded> kept = new ArrayList<>();
    for (Loaded input : inputs) {
      Selection rows = rowsOf(input);
      Loaded cut = input.with(input.version(), gaps.stream().filter(rows::mayOverlap).toList());
      if (!cut.lacks(rows) && scope.partitions() == null && isReadAgain.test(input)) {
        kept.add(input);
        getsRowsBack |= !cut.equals(input);
      } else if (!cut.lacks(rows) && keepsRows) {
        kept.add(cut);
      }
    }
    if (getsRowsBack) {
      left.addAll(written);
    }
    return kept.isEmpty() || left.isEmpty() ? Optional.empty() : Optional.of(with(left, kept));
  }
}
