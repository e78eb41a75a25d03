package dev.nimsum.job.verify.solver;

import dev.nimsum.job.verify.VerifyTotals;
import dev.nimsum.job.verify.report.SolverScore;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.Ruling;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.storage.StoredCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One solver in one task: the cases that wait for it, and its judgements that wait for the rest.
 */
final class Lane {
  private final Entrant entrant;
  private final BatchChecker solver;
  private final CaseQueue queue;
  private final StoredCommand command;
  private final SolverScore score;
  private final List<@Nullable Judgement> judged = new ArrayList<>();

  Lane(
      Entrant entrant,
      BatchChecker solver,
      CaseQueue queue,
      StoredCommand command,
      SolverScore score) {
    this.entrant = entrant;
    this.solver = solver;
    this.queue = queue;
    this.command = command;
    this.score = score;
  }

  Entrant entrant() {
    return entrant;
  }

  void add(Case position) throws IOException {
    if (queue.isFull(solver.batchSize(), position)) {
      run(true);
    }
    queue.add(position);
  }

  /** Runs the cases that wait, which {@code more} may follow. */
  void run(boolean more) throws IOException {
    keep(solver.check(queue.take(), more), null);
  }

  void run(SuppliedTest test, List<Case> graded) throws IOException {
    keep(solver.check(test, graded), test.name());
  }

  private void keep(@Nullable Judgement[] judgements, @Nullable String test) {
    for (Judgement judgement : judgements) {
      score.add(judgement, test);
      judged.add(judgement == null ? null : judgement.storedFor(command));
    }
  }

  boolean hasJudged(int rows) {
    return judged.size() >= rows;
  }

  /** Hands over the oldest judgements. */
  @Nullable Judgement[] take(int rows) {
    List<@Nullable Judgement> oldest = judged.subList(0, rows);
    @Nullable Judgement[] taken = oldest.toArray(Judgement[]::new);
    oldest.clear();
    return taken;
  }

  /** How much a judgement says against a row: a surprise most, and a foreseen failure nothing. */
  int weigh(@Nullable Judgement judgement) {
    if (judgement == null) {
      return entrant.expected() == Ruling.ACCEPTED ? 2 : 0;
    }
    if (judgement.verdict() != null) {
      return entrant.mayGet(judgement.verdict()) ? 0 : 4;
    }
    return judgement.isOpen() ? 3 : 1;
  }

  void finish(VerifyTotals totals) throws IOException {
    score.timings().addAll(solver.timings());
    if (score.wrong() == 0) {
      totals.addRightOutput(solver.sampleOutput());
    }
    totals.addFailures(entrant.name(), solver.counterexamples());
  }
}
