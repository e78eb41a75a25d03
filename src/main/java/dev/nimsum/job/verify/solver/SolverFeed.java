package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.job.verify.Ledger;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.read.files.JudgeFiles;
import dev.nimsum.sample.stress.FullTest;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one task's rows to each solver, and holds them until all have judged them. A supplied test
 * is a run of its own, and so is one that was generated to fill the limits.
 */
final class SolverFeed {
  private static final long MOST_BYTES_HELD = 32 << 20;

  /** A copy of a batch's good rows, since the reader will reuse the batch. */
  private static final class Held {
    final Batch rows;
    final Case[] cases;

    final long bytes;

    Held(Batch batch, @Nullable Case[] read) {
      int[] good = IntStream.range(0, read.length).filter(row -> read[row] != null).toArray();
      rows = good.length == read.length ? batch.copy() : batch.copy(good, good.length);
      cases = IntStream.of(good).mapToObj(row -> read[row]).toArray(Case[]::new);
      bytes = rows.expandedBytes();
    }
  }

  private final List<Lane> lanes;
  private final Ledger checker;
  private final SuppliedTests tests;
  private final SolverAnswers job;
  private final AnswerFileCheck answerFiles;
  private final Deque<Held> held = new ArrayDeque<>();
  private long bytesHeld;

  /**
   * Where the rows at hand come from, why they are invalid, and the test if they are a valid one.
   */
  private String source = "";

  private @Nullable Message breach;
  private @Nullable SuppliedTest test;

  SolverFeed(SolverAnswers job, List<Lane> lanes, Ledger checker, Grader grader) {

    this.job = job;
    this.lanes = lanes;
    this.checker = checker;
    tests = job.tests();
    answerFiles = new AnswerFileCheck(job.problem().protocol(), tests, grader, checker);
  }

  void feed(Iterator<Batch> batches) throws IOException {
    while (batches.hasNext()) {
      if (!isInTest() && bytesHeld > MOST_BYTES_HELD) {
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
    for (Lane lane : lanes) {
      lane.finish(checker.totals());
    }
  }

  private boolean isInTest() {
    return test != null || FullTest.isName(source);
  }

  private void turnTo(String next) throws IOException {
    boolean isTest = job.isTest(next);
    if (isInTest() || isTest || FullTest.isName(next)) {
      run(true);
    }
    source = next;
    answerFiles.turnTo(next);
    breach = tests.breachIn(next, checker.totals().reach());
    test = breach == null && isTest ? tests.read(next) : null;
  }

  private void hold(Held next) throws IOException {
    if (next.cases.length > 0) {
      held.add(next);
      bytesHeld += next.bytes;
      checker.totals().addGiven(next.cases);
    }
    answerFiles.checkRows(next.rows, next.cases);
    if (test != null) {
      long[] numbers = JudgeFiles.column(next.rows, JudgeFiles.CASE).values();
      for (int row = 0; row < next.cases.length; row++) {
        test.graded().set((int) numbers[row] - 1);
      }
    }
    if (isInTest()) {
      return;
    }
    for (Lane lane : lanes) {
      for (Case position : next.cases) {
        lane.add(position);
      }
    }
    recordJudged();
  }

  private void run(boolean more) throws IOException {
    List<Case> graded =
        isInTest() ? held.stream().flatMap(rows -> Stream.of(rows.cases)).toList() : List.of();
    SuppliedTest whole =
        test != null || graded.isEmpty()
            ? test
            : SuppliedTest.of(job.problem().protocol(), source, graded);
    for (Lane lane : lanes) {
      if (whole == null) {
        lane.run(more);
      } else {
        lane.run(whole, graded);
      }
    }
    if (test != null) {
      checker.totals().measureTest(graded);
      answerFiles.checkWhole(test, graded);
    }
    recordJudged();
  }

  private void recordJudged() throws IOException {
    while (!held.isEmpty()
        && lanes.stream().allMatch(lane -> lane.hasJudged(held.getFirst().cases.length))) {
      Held first = held.removeFirst();
      bytesHeld -= first.bytes;
      record(first);
    }
  }

  /** Each row counts once, by the judgement that weighs most. */
  private void record(Held batch) throws IOException {
    int rows = batch.cases.length;
    @Nullable Judgement[] counted = new Judgement[rows];
    Arrays.fill(counted, Judgement.NO_FAULT);
    int[] weights = new int[rows];
    List<RowChecker.Marks> listed = new ArrayList<>();
    for (Lane lane : lanes) {
      @Nullable Judgement[] own = lane.take(rows);
      listed.add(new RowChecker.Marks(job.namesSolvers() ? lane.entrant().name() : null, own));
      for (int row = 0; row < rows; row++) {
        int weight = lane.weigh(own[row]);
        if (weight > weights[row]) {
          weights[row] = weight;
          counted[row] = own[row];
        }
      }
    }
    checker.recordAll(batch.rows, batch.cases, counted, listed);
  }
}
