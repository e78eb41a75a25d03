package dev.nimsum.judge.shrink;

import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.SolverRun;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SuppliedTest;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The input of one failed run.
 *
 * @param failedIndex the index of the case that failed; for a fault of the whole run, the last
 * @param output the start of what the solver printed
 * @param test the one that has these cases, if the input was not written from them
 */
public record Counterexample(
    List<Case> cases,
    int failedIndex,
    Judgement judgement,
    String output,
    Shrinking shrinking,
    @Nullable SuppliedTest test)
    implements Serializable {

  /** How far shrinking got. */
  public enum Shrinking {
    /** No smaller input that was tried fails the same way. */
    SMALLEST,
    /** It fails again when run again, but the search for a smaller one ran out of time. */
    UNFINISHED,
    /** It failed once, and has not been seen to fail again. */
    SEEN_ONCE,
    /** It fails again when run again, and no part of it was found at fault. */
    WHOLE
  }

  /** Fewer cases, then simpler ones. */
  public static final Comparator<Counterexample> SIMPLEST_FIRST =
      Comparator.<Counterexample>comparingInt(found -> found.cases.size())
          .thenComparing(Counterexample::failedCase, Case.SIMPLEST_FIRST);

  public Counterexample {
    cases = List.copyOf(cases);
  }

  public static Counterexample of(
      List<Case> cases, SolverRun run, Verdict verdict, Shrinking shrinking) {
    for (int i = 0; i < run.judgements().size(); i++) {
      if (run.judgements().get(i).verdict() == verdict) {
        return new Counterexample(cases, i, run.judgements().get(i), run.output(), shrinking, null);
      }
    }
    int last = cases.size() - 1;
    Judgement judgement =
        Judgement.failed(verdict, cases.get(last), run.output().strip(), run.detail());
    return new Counterexample(cases, last, judgement, run.output(), shrinking, null);
  }

  public Case failedCase() {
    return cases.get(failedIndex);
  }

  public Verdict verdict() {
    return Objects.requireNonNull(judgement.verdict());
  }

  public Counterexample with(Shrinking other) {
    return new Counterexample(cases, failedIndex, judgement, output, other, test);
  }

  public Counterexample in(@Nullable SuppliedTest supplied) {
    return new Counterexample(cases, failedIndex, judgement, output, shrinking, supplied);
  }
}
