package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.verify.Ledger;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.stored.JudgeAnswers;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.TextComparison;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.read.files.JudgeFiles;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first wrong answer that each supplied test comes with. A judge that held right solvers
 * to it would fail them.
 */
final class AnswerFileCheck {
  private final Protocol protocol;
  private final SuppliedTests tests;
  private final Grader grader;
  private final Ledger ledger;

  /** Whether a file of answers can only be checked whole. */
  private final boolean comparesText;

  /** That of the test at hand; null if it has no answers, or once a wrong one is known. */
  private @Nullable String source;

  AnswerFileCheck(Protocol protocol, SuppliedTests tests, Grader grader, Ledger ledger) {
    this.protocol = protocol;
    this.tests = tests;
    this.grader = grader;
    this.ledger = ledger;
    comparesText = protocol.format().has(LabelColumn.ANSWER);
  }

  void turnTo(String next) {
    source = tests.hasAnswers(next) ? next : null;
  }

  /** For each batch of the test. */
  void checkRows(Batch rows, Case[] cases) {
    if (source == null || comparesText) {
      return;
    }
    RowChecker.Judge judge = new JudgeAnswers(protocol, tests).judgeOf(rows, grader);
    for (int row = 0; row < cases.length; row++) {
      Judgement judgement = judge.judge(row, cases[row]);
      if (judgement.verdict() != null) {
        String text = JudgeFiles.column(rows, JudgeFiles.ANSWER).text(row);
        fail(rows.origin().place(row), text, judgement.expected(), judgement.verdict().words());
        return;
      }
    }
  }

  /** After its last batch. */
  void checkWhole(SuppliedTest test, List<Case> graded) throws IOException {
    if (source == null || !comparesText || graded.isEmpty()) {
      return;
    }
    List<Judgement> judgements =
        new TextComparison(grader, protocol.format(), test.asInput(graded))
            .judge(tests.readAnswers(source))
            .judgements();
    for (int i = 0; i < judgements.size(); i++) {
      Judgement judgement = judgements.get(i);
      if (judgement.verdict() != null) {
        fail(
            test.name() + ", case " + (i + 1),
            judgement.actual(),
            Rejection.quote(judgement.expected()),
            judgement.detail());
        return;
      }
    }
  }

  private void fail(String place, String text, String expected, String why) {
    source = null;
    ledger.noteInvalid(
        "%s: its answer file has %s, and should have %s (%s)"
            .formatted(place, Rejection.quote(text.strip()), expected, why));
  }
}
