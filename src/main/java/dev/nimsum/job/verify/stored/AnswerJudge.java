package dev.nimsum.job.verify.stored;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.job.verify.Claims;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import java.util.Arrays;

/** Judges answers that {@link AnswerCells} has stored, and unpacks a common one only once. */
final class AnswerJudge {
  private static final int RECENT_NOTES = 1 << 8;

  private final WinnerWords words;
  private final Rulebook rulebook;
  private final Grader grader;
  private Records answers = new Records();

  /** By the last bits of their numbers, some notes, with an answer that has each, and its claim. */
  private final int[] notes = new int[RECENT_NOTES];

  private final StoredAnswer[] noted = new StoredAnswer[RECENT_NOTES];
  private final long[] claims = new long[RECENT_NOTES];

  AnswerJudge(WinnerWords words, RowChecker checker) {
    this.words = words;
    rulebook = checker.rulebook();
    grader = new Grader(rulebook, words, checker.wording());
  }

  void bind(Records stored) {
    answers = stored;
    Arrays.fill(notes, Texts.EMPTY);
  }

  /** As {@link StoredAnswer#claim}. */
  long claim(int record) {
    long claim = claims[slotOf(record)];
    return answers.value(record) > 0 && claim != Claims.NONE ? answers.value(record) : claim;
  }

  Judgement judge(int record, Case position) {
    StoredAnswer answer =
        answers.value(record) > 0 ? StoredAnswer.unpack(answers, record) : noted[slotOf(record)];
    return answer.judge(position, grader, rulebook);
  }

  private int slotOf(int record) {
    // The same note may come with a value or without one.
    int note = 2 * answers.note(record) + Long.signum(answers.value(record));
    int slot = note & (RECENT_NOTES - 1);
    if (notes[slot] != note) {
      notes[slot] = note;
      noted[slot] = StoredAnswer.unpack(answers, record);
      claims[slot] = noted[slot].claim(words);
    }
    return slot;
  }
}
