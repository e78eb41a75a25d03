package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.TextComparison;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.read.files.JudgeFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks files of answers that have {@code {answer}}. Only the right answers tell how such a file
 * is cut, so the rows of a test are held until all are there.
 */
final class WholeAnswers {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Held(Batch rows, @Nullable Case[] cases) {
    /** The place of a row's case in its test. */
    int indexOf(int row) {
      return (int) JudgeFiles.column(rows, JudgeFiles.CASE).values()[row] - 1;
    }
  }

  private final SuppliedTests tests;
  private final AnswerFormat format;
  private final Grader grader;
  private final RowChecker checker;
  private final List<Held> held = new ArrayList<>();
  private String source = "";

  WholeAnswers(SuppliedTests tests, AnswerFormat format, Grader grader, RowChecker checker) {
    this.tests = tests;
    this.format = format;
    this.grader = grader;
    this.checker = checker;
  }

  void add(Batch batch) throws IOException {
    if (!batch.origin().source().equals(source)) {
      finishTest();
      source = batch.origin().source();
    }
    @Nullable Case[] cases = checker.read(batch);
    held.add(new Held(batch.copy(), cases));
  }

  /** Records the rows that are held. */
  void finishTest() throws IOException {
    if (held.isEmpty()) {
      return;
    }
    SuppliedTest test = tests.read(source);
    List<Case> graded = new ArrayList<>();
    for (Held batch : held) {
      for (int row = 0; row < batch.cases.length; row++) {
        if (batch.cases[row] != null) {
          graded.add(batch.cases[row]);
          test.graded().set(batch.indexOf(row));
        }
      }
    }
    if (!graded.isEmpty()) {
      record(
          new TextComparison(grader, format, test.asInput(graded))
              .judge(tests.readAnswers(source)));
    }
    held.clear();
  }

  private void record(TextComparison.Result result) throws IOException {
    for (Held batch : held) {
      @Nullable Judgement[] judgements = new Judgement[batch.cases.length];
      for (int row = 0; row < judgements.length; row++) {
        Case position = batch.cases[row];
        judgements[row] = position == null ? null : judgement(result, batch.indexOf(row), position);
      }
      checker.recordAll(batch.rows, batch.cases, judgements);
    }
  }

  private static Judgement judgement(TextComparison.Result result, int index, Case position) {
    return index < result.judgements().size()
        ? result.judgements().get(index)
        : Judgement.failed(
            Verdict.MALFORMED_OUTPUT,
            position,
            "",
            result.why() + ", and nothing shows where this answer starts");
  }
}
