package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Fingerprints;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A checked row that is worth showing.
 *
 * @param size as {@link Case#size}
 * @param position the case as text, cut short if it is long
 * @param whole the case itself, unless it is too long to carry around
 * @param place the file and line that it came from
 */
public record Example(
    int piles,
    long size,
    String position,
    @Nullable Case whole,
    long fingerprint,
    Judgement judgement,
    String place)
    implements Serializable {

  private static final int MOST_PILES_CARRIED = 1000;

  static final Comparator<Example> SMALLEST_FIRST =
      Comparator.comparingInt(Example::piles)
          .thenComparingLong(Example::size)
          .thenComparing(Example::position);

  static Example of(Case position, Judgement judgement, String place) {
    int piles = position.piles().length;
    return new Example(
        piles,
        position.size(),
        position.toString(),
        piles <= MOST_PILES_CARRIED ? position : null,
        Fingerprints.of(position),
        judgement,
        place);
  }

  /** As {@link Case#grid}, unless it is too long. */
  public String grid() {
    return whole == null ? "" : whole.grid();
  }

  /** Only for a row that failed. */
  public String verdict() {
    return Objects.requireNonNull(judgement.verdict()).words();
  }
}
