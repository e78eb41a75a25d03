package dev.nimsum.judge;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.judge.shrink.Bounds;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.judge.shrink.Shrinker;
import dev.nimsum.protocol.Case;
import dev.nimsum.sample.DataSet;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a test that gives a solver the ruling that it deserves.
 *
 * @param rounds tried in order; each has more rows, since the first rows of any are its simplest
 * @param problem its limits on a test are all stated
 */
public record TestSearch(List<DataSet> rounds, Problem problem, Bounds bounds)
    implements Serializable {
  private static final Duration TIME_TO_SEARCH = Duration.ofSeconds(30);

  /** A solver that is too slow for more piles than these is slow because there are so many. */
  private static final int MOST_PILES_OF_A_HANG = 1000;

  /** The {@code test} is null if none of so many {@code cases} would do. */
  public record Result(@Nullable Counterexample test, long cases) implements Serializable {}

  public Result find(SolverRunner runner, Ruling deserved, Rulebook rulebook) throws IOException {
    long deadline = System.nanoTime() + TIME_TO_SEARCH.toNanos();
    long tried = 0;
    Counterexample borderline = null;
    for (int round = 0; round < rounds.size(); round++) {
      GeneratedTests tests = new GeneratedTests(rounds.get(round), problem);
      // The tests that fill the limits are costly, and much the same in each round.
      while ((round == 0 ? tests.hasNext() : tests.hasLooseRows())
          && System.nanoTime() - deadline < 0) {
        List<Case> test = tests.next();
        tried += test.size();
        for (Counterexample failure : failures(runner, test, deserved)) {
          Counterexample smallest = shrink(runner, failure, rulebook);
          if (smallest.shrinking() == Shrinking.SEEN_ONCE) {
            continue;
          }
          if (smallest.verdict() != Verdict.TIME_LIMIT
              || runsOutOf(runner.program().limitWithMargin(), runner, smallest)) {
            return new Result(smallest, tried);
          }
          borderline = smallest;
        }
      }
    }
    return new Result(borderline, tried);
  }

  private static boolean runsOutOf(Duration limit, SolverRunner runner, Counterexample failure)
      throws IOException {
    return runner.runAfresh(failure.cases(), limit).shows(Verdict.TIME_LIMIT);
  }

  private static List<Counterexample> failures(
      SolverRunner runner, List<Case> test, Ruling deserved) throws IOException {
    BatchChecker checker =
        new BatchChecker(
            runner, new FailureBudget(1), test.size(), other -> Ruling.of(other) != deserved);
    var unused = checker.check(test, false);
    return checker.counterexamples();
  }

  private Counterexample shrink(SolverRunner runner, Counterexample failure, Rulebook rulebook)
      throws IOException {
    boolean isMerelySlow =
        failure.verdict() == Verdict.TIME_LIMIT
            && failure.shrinking() == Shrinking.SEEN_ONCE
            && failure.failedCase().piles().length > MOST_PILES_OF_A_HANG;
    if (!isMerelySlow) {
      return new Shrinker(runner, failure).shrink(rulebook, bounds);
    }
    boolean repeats = runsOutOf(runner.program().timeLimit(), runner, failure);
    return repeats ? failure.with(Shrinking.WHOLE) : failure;
  }
}
