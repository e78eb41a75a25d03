package dev.nimsum.job.verify;

import dev.nimsum.job.verify.stats.Tally;
import dev.nimsum.judge.grade.Judgement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the answers to one row fared.
 *
 * @param all never empty: a row with no sample has one verdict that says so
 */
public record Samples(List<Sample> all, Tally tally) {
  /**
   * One answer.
   *
   * @param index its place among those of its row, from 0; null if it stands for none
   * @param text the answer as it was read
   */
  public record Sample(@Nullable Integer index, String text, Judgement judgement) {}

  /** Those of a row that has no sample to judge. */
  public static Samples none(Judgement why) {
    return of(List.of(new Sample(null, "", why)));
  }

  /** At least one. */
  public static Samples of(List<Sample> all) {
    Tally tally = Tally.NOTHING;
    for (Sample sample : all) {
      Judgement judgement = sample.judgement();
      boolean isRight = judgement.verdict() == null && !judgement.isOpen();
      Tally.Kind kind =
          judgement.isOpen()
              ? Tally.Kind.UNGRADABLE
              : isRight || !sample.text().isBlank() ? Tally.Kind.ANSWERED : Tally.Kind.BLANK;
      tally = tally.plus(new Tally(1, isRight ? 1 : 0, kind));
    }
    return new Samples(all, tally);
  }
}
