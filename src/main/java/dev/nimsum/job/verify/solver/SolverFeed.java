package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.storage.StoredCommand;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Regroups one task's rows into runs of the solver, and holds them until they are judged. A
 * supplied test is a run of its own.
 */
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
  private final SuppliedTests tests;
  private final StoredCommand command;
  private final Deque<Held> held = new ArrayDeque<>();
  private long bytesHeld;

  /**
   * Where the rows at hand come from, why they are invalid, and the test if they are a valid one.
   */
  private String source = "";

  private @Nullable Message breach;
  private @Nullable SuppliedTest test;

  SolverFeed(
      BatchChecker solver,
      CaseQueue queue,
      RowChecker checker,
      SuppliedTests tests,
      StoredCommand command) {
    this.solver = solver;
    this.queue = queue;
    this.checker = checker;
    this.tests = tests;
    this.command = command;
  }

  void feed(Iterator<Batch> batches) throws IOException {
    while (batches.hasNext()) {
      if (test == null && bytesHeld > MOST_BYTES_HELD) {
        run(true);
      }
      Batch batch = batches.next();
      if (!batch.origin().source().equals(source)) {
        turnTo(batch.origin().source());
      }
      if (breach != null) {
        checker.failAsInvalid(batch, breach);
      } else {
        hold(new Held(batch, checker.read(batch)));
      }
    }
    run(false);
    checker.totals().addRuns(solver.timings(), solver.counterexamples());
  }

  private void turnTo(String next) throws IOException {
    boolean isTest = tests.isReadBy(solver.program(), next);
    if (test != null || isTest) {
      run(true);
    }
    source = next;
    breach = tests.breachIn(next);
    test = breach == null && isTest ? tests.read(next) : null;
  }

  private void hold(Held next) throws IOException {
    if (next.cases.length > 0) {
      held.add(next);
      bytesHeld += next.bytes;
    }
    if (test != null) {
      long[] numbers = JudgeFiles.column(next.rows, JudgeFiles.CASE).values();
      for (int row = 0; row < next.cases.length; row++) {
        test.graded().set((int) numbers[row] - 1);
      }
      return;
    }
    for (Case position : next.cases) {
      if (queue.isFull(solver.batchSize(), position)) {
        run(true);
      }
      queue.add(position);
    }
  }

  private void run(boolean more) throws IOException {
    @Nullable Judgement[] judgements =
        test == null
            ? solver.check(queue.take(), more)
            : solver.check(test, held.stream().flatMap(rows -> Stream.of(rows.cases)).toList());
    for (Judgement judgement : judgements) {
      Held first = held.getFirst();
      first.judgements[first.judged++] = judgement == null ? null : judgement.storedFor(command);
      if (first.judged == first.cases.length) {
        checker.recordAll(first.rows, first.cases, first.judgements);
        bytesHeld -= held.removeFirst().bytes;
      }
    }
  }
}
