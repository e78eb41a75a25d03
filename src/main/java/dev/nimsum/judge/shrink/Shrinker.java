package dev.nimsum.judge.shrink;

import dev.nimsum.error.UserError;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.SolverRun;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SolverInput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Swaps a failing input for simpler ones, for as long as the solver fails them the same way. */
public final class Shrinker {
  private static final Duration TIME_TO_ISOLATE = Duration.ofSeconds(15);
  private static final Duration TIME_TO_SHRINK = Duration.ofSeconds(30);
  private static final int FEW_PILES = 3;
  private static final int LONGEST_REMEMBERED = 1000;

  private final SolverRunner runner;
  private final Counterexample original;
  private final Verdict verdict;
  private final Set<String> tried = new HashSet<>();
  private Counterexample best;
  private long deadline;
  private Promises promises = Promises.NONE;

  /** Those that the best input breaks: rows of a file may, and are shrunk all the same. */
  private Set<Object> excused = Set.of();

  public Shrinker(SolverRunner runner, Counterexample original) {
    this.runner = runner;
    this.original = original;
    this.verdict = original.verdict();
    this.best = original;
  }

  /** Drops the cases that the failure does not need. */
  public Counterexample isolate() throws IOException {
    if (original.shrinking() == Shrinking.WHOLE) {
      return original;
    }
    deadline = System.nanoTime() + TIME_TO_ISOLATE.toNanos();
    if (!attempt(List.of(best.failedCase())) && attempt(best.cases())) {
      dropCases();
    }
    return confirmed(Shrinking.UNFINISHED);
  }

  /** Also makes the cases that remain as simple as the bounds allow. */
  public Counterexample shrink(Rulebook rulebook, Bounds bounds) throws IOException {
    if (original.shrinking() == Shrinking.WHOLE) {
      return original;
    }
    SimplerCases simpler = new SimplerCases(rulebook, bounds);
    promises = bounds.promises();
    deadline = System.nanoTime() + TIME_TO_SHRINK.toNanos();
    Counterexample result;
    Duration searchLimit;
    do {
      searchLimit = runner.searchLimit();
      best = original;
      tried.clear();
      descend(simpler);
      result = confirmed(isLate() ? Shrinking.UNFINISHED : Shrinking.SMALLEST);
      // A solver that is slow to start looks like one that hangs, until it has once been timed.
    } while (result.equals(original)
        && runner.searchLimit().compareTo(searchLimit) > 0
        && !isLate());
    return result;
  }

  private void descend(SimplerCases simpler) throws IOException {
    boolean tellsWidth = runner.program().protocol().capacity().tellsWidth();
    boolean progress = attempt(best.cases());
    while (progress) {
      progress = dropCases();
      for (int i = 0; i < best.cases().size(); i++) {
        if (best.cases().get(i).isBoards()) {
          progress |= simplify(i, position -> simpler.withSimplerBoards(position, tellsWidth));
        } else {
          progress |= simplify(i, simpler::withinBounds);
          progress |= simplify(i, simpler::withFewerPiles);
          progress |= simplify(i, simpler::withSmallerPiles);
          progress |= simplify(i, simpler::withSmallerSet);
        }
        progress |= simplify(i, simpler::withSmallerColumns);
      }
      // Piles that cancel out resist one change at a time, so start again from below.
      for (int i = 0; !progress && i < best.cases().size(); i++) {
        Case position = best.cases().get(i);
        progress =
            !position.isBoards()
                && position.piles().length > FEW_PILES
                && simplify(i, simpler::tiny);
      }
    }
  }

  /** Tries to do without halves, then quarters, and so on down to single cases. */
  private boolean dropCases() throws IOException {
    int before = best.cases().size();
    for (int chunk = before / 2; chunk > 0 && !isLate(); chunk /= 2) {
      int from = 0;
      while (from < best.cases().size() && !isLate()) {
        List<Case> rest = new ArrayList<>(best.cases());
        rest.subList(from, Math.min(rest.size(), from + chunk)).clear();
        if (rest.isEmpty() || !attempt(rest)) {
          from += chunk;
        }
      }
    }
    return best.cases().size() < before;
  }

  private boolean simplify(int index, Function<Case, Stream<Case>> proposals) throws IOException {
    boolean progress = false;
    Iterator<Case> untried = proposals.apply(best.cases().get(index)).iterator();
    while (!isLate() && untried.hasNext()) {
      List<Case> changed = new ArrayList<>(best.cases());
      changed.set(index, untried.next());
      if (attempt(changed)) {
        progress = true;
        untried = proposals.apply(changed.get(index)).iterator();
      }
    }
    return progress;
  }

  private boolean attempt(List<Case> proposed) throws IOException {
    List<Case> cases;
    SolverInput written;
    try {
      cases = runner.prepared(proposed);
      written = runner.program().protocol().write(cases);
    } catch (UserError hasNoRoomOrAnswer) {
      return false;
    }
    // These include the cases that fill a layout up.
    Set<Object> broken = promises.brokenBy(written.cases());
    if (!proposed.equals(best.cases()) && !excused.containsAll(broken)) {
      return false;
    }
    String input = written.text();
    if (isLate() || (input.length() < LONGEST_REMEMBERED && !tried.add(input))) {
      return false;
    }
    Duration limit =
        verdict == Verdict.TIME_LIMIT ? runner.searchLimit() : runner.program().timeLimit();
    SolverRun run = runner.runAfresh(cases, limit);
    if (run.shows(verdict)) {
      best = Counterexample.of(cases, run, verdict, Shrinking.UNFINISHED);
      excused = broken;
    }
    return run.shows(verdict);
  }

  /**
   * The search ran with a short time limit, and ends at an input that only just breaks it. So a
   * timeout must be seen again, by a margin that makes it repeat on a quieter machine.
   */
  private Counterexample confirmed(Shrinking shrinking) throws IOException {
    if (best.shrinking() == Shrinking.SEEN_ONCE) {
      return best;
    }
    if (verdict != Verdict.TIME_LIMIT) {
      return best.with(shrinking);
    }
    Program program = runner.program();
    boolean isShrunk = !best.cases().equals(original.cases());
    SolverRun run =
        runner.runAfresh(best.cases(), isShrunk ? program.limitWithMargin() : program.timeLimit());
    return run.shows(verdict) ? Counterexample.of(best.cases(), run, verdict, shrinking) : original;
  }

  private boolean isLate() {
    return System.nanoTime() - deadline > 0;
  }
}
