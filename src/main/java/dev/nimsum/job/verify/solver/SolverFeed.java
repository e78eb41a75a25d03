package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.format.judge.Case;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.grade.Judgement;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Regroups one task's rows into runs of the solver, and holds them until they are judged. */
final class SolverFeed {
  private static final long MOST_BYTES_HELD = 32 << 20;

  /** A copy of a batch's good rows, since the reader will reuse the batch. */
  private static final class Held {
    final Batch rows;
    final Case[] cases;
    final @Nullable Judgement[] judgements;
    final long bytes;
    int judged;

    Held(Batch batch, @Nullable Case[] read) {
      int[] good = IntStream.range(0, read.length).filter(row -> read[row] != null).toArray();
      rows = good.length == read.length ? batch.copy() : batch.copy(good, good.length);
      cases = IntStream.of(good).mapToObj(row -> read[row]).toArray(Case[]::new);
      bytes = rows.expandedBytes();
      judgements = new Judgement[good.length];
    }
  }

  private final BatchChecker solver;
  private final CaseQueue queue;
  private final RowChecker checker;
  private final Deque<Held> held = new ArrayDeque<>();
  private long bytesHeld;

  SolverFeed(BatchChecker solver, CaseQueue queue, RowChecker checker) {
    this.solver = solver;
    this.queue = queue;
    this.checker = checker;
  }

  void feed(Iterator<Batch> batches) throws IOException {
    while (batches.hasNext()) {
      if (bytesHeld > MOST_BYTES_HELD) {
        run(true);
      }
      Batch batch = batches.next();
      Held next = new Held(batch, checker.read(batch));
      if (next.cases.length > 0) {
        held.add(next);
        bytesHeld += next.bytes;
      }
      for (Case position : next.cases) {
        if (queue.isFull(solver.batchSize(), position)) {
          run(true);
        }
        queue.add(position);
      }
    }
    run(false);
    checker.totals().addRuns(solver.timings(), solver.counterexamples());
  }

  private void run(boolean more) throws IOException {
    for (Judgement judgement : solver.check(queue.take(), more)) {
      Held first = held.getFirst();
      first.judgements[first.judged++] = judgement;
      if (first.judged == first.cases.length) {
        checker.recordAll(first.rows, first.cases, first.judgements);
        bytesHeld -= held.removeFirst().bytes;
      }
    }
  }
}
