package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.position.PerSchema;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.util.List;

/** Judges the answer of one row at a time, with no job around it. It serves one thread. */
public final class LoneAnswers {
  private final AnswerColumns columns;
  private final PerSchema<List<Integer>> places;
  private final Grader grader;
  private final Wording wording;

  public LoneAnswers(AnswerColumns columns, WinnerWords words, Rulebook rulebook, Wording wording) {
    this.columns = columns;
    this.wording = wording;
    places = new PerSchema<>(columns::places);
    grader = new Grader(rulebook, words, wording);
  }

  /** Throws a {@link Rejection} rather than let an answer pass that cannot be checked in full. */
  public Judgement judge(Batch row, Case position) {
    StoredAnswer answer = columns.reader(row, places.of(row), wording).apply(0);
    Judgement judgement = answer.judge(position, grader, grader.rulebook());
    if (judgement.isOpen()) {
      throw judgement.whyOpen(position);
    }
    return judgement;
  }
}
