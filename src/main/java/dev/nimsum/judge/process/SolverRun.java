package dev.nimsum.judge.process;

import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of giving a solver some cases.
 *
 * @param fault what went wrong with the run as a whole, so that no answer can be tied to its case
 * @param judgements one for each case, unless there is a fault
 * @param output the start of what the solver printed
 * @param detail the fault, in words
 */
public record SolverRun(
    @Nullable Verdict fault, List<Judgement> judgements, String output, String detail, long nanos) {

  /** Whether the run, or any case in it, earned this verdict. */
  public boolean shows(Verdict verdict) {
    return fault == verdict
        || judgements.stream().anyMatch(judgement -> judgement.verdict() == verdict);
  }

  /** Without the answers to cases that only filled the layout up. */
  SolverRun first(int cases) {
    return judgements.size() <= cases
        ? this
        : new SolverRun(fault, judgements.subList(0, cases), output, detail, nanos);
  }

  /** With the answers at these indexes alone. */
  SolverRun only(BitSet indexes) {
    return fault != null
        ? this
        : new SolverRun(
            null, indexes.stream().mapToObj(judgements::get).toList(), output, detail, nanos);
  }
}
