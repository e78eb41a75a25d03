package dev.nimsum.judge.shrink;

import dev.nimsum.format.judge.Case;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.SolverRun;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The input of one failed run.
 *
 * @param culprit the index of the case that failed; for a fault of the whole run, the last
 * @param output the start of what the solver printed
 */
public record Counterexample(
    List<Case> cases, int culprit, Judgement judgement, String output, Standing standing)
    implements Serializable {

  /** How far shrinking got. */
  public enum Standing {
    /** No smaller input that was tried fails the same way. */
    SMALLEST,
    /** It fails again when run again, but the search for a smaller one ran out of time. */
    UNFINISHED,
    /** It failed once, and has not been seen to fail again. */
    SEEN_ONCE
  }

  /** Fewer cases, then simpler ones. */
  public static final Comparator<Counterexample> SIMPLEST_FIRST =
      Comparator.<Counterexample>comparingInt(found -> found.cases.size())
          .thenComparing(Counterexample::failedCase, Case.SIMPLEST_FIRST);

  public Counterexample {
    cases = List.copyOf(cases);
  }

  public static Counterexample of(
      List<Case> cases, SolverRun run, Verdict verdict, Standing standing) {
    for (int i = 0; i < run.judgements().size(); i++) {
      if (run.judgements().get(i).verdict() == verdict) {
        return new Counterexample(cases, i, run.judgements().get(i), run.output(), standing);
      }
    }
    int last = cases.size() - 1;
    Judgement judgement =
        Judgement.failed(verdict, cases.get(last), run.output().strip(), run.detail());
    return new Counterexample(cases, last, judgement, run.output(), standing);
  }

  public Case failedCase() {
    return cases.get(culprit);
  }

  public Verdict verdict() {
    return Objects.requireNonNull(judgement.verdict());
  }

  Counterexample with(Standing other) {
    return new Counterexample(cases, culprit, judgement, output, other);
  }
}
