package dev.nimsum.job.verify;

import dev.nimsum.format.judge.Case;
import dev.nimsum.job.verify.report.Scoreboard;
import dev.nimsum.judge.Timings;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.shrink.Counterexample;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** What one task found, or all of them together. */
final class VerifyTotals implements Serializable {
  private static final long serialVersionUID = 1;

  final Scoreboard tally;

  final Timings timings = new Timings();
  final Map<Verdict, Counterexample> counterexamples = new EnumMap<>(Verdict.class);

  /** Up to two of the input's subtraction sets, which is enough to tell whether they vary. */
  final Set<String> sets = new HashSet<>();

  long rowsSkipped;
  long smallestPile = Long.MAX_VALUE;
  long largestPile;
  int fewestPiles = Integer.MAX_VALUE;

  VerifyTotals(Scoreboard tally) {
    this.tally = tally;
  }

  /** Widens the limits that the input suggests for the problem. */
  void measure(Case position) {
    fewestPiles = Math.min(fewestPiles, position.piles().length);
    if (position.params() != null && position.variant().endsWith("subtraction")) {
      addSet(position.params());
    }
    for (long pile : position.piles()) {
      smallestPile = Math.min(smallestPile, pile);
      largestPile = Math.max(largestPile, pile);
    }
  }

  private void addSet(String set) {
    if (sets.size() < 2) {
      sets.add(set);
    }
  }

  void offer(Counterexample failure) {
    counterexamples.merge(
        failure.verdict(), failure, BinaryOperator.minBy(Counterexample.SIMPLEST_FIRST));
  }

  void add(VerifyTotals other) {
    tally.addAll(other.tally);

    timings.addAll(other.timings);
    other.counterexamples.values().forEach(this::offer);
    other.sets.forEach(this::addSet);

    rowsSkipped += other.rowsSkipped;
    smallestPile = Math.min(smallestPile, other.smallestPile);
    largestPile = Math.max(largestPile, other.largestPile);
    fewestPiles = Math.min(fewestPiles, other.fewestPiles);
  }
}
