package dev.nimsum.judge;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.judge.StatedRange.Measure;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Range;
import dev.nimsum.sample.require.Leeway;
import dev.nimsum.sample.require.Requirements;
import dev.nimsum.sample.require.Term;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user has stated of a problem's inputs. A range that is left to its default is null or
 * empty. A {@link Validator} checks them.
 *
 * @param board the bound of each pile
 */
public record Constraints(
    @Nullable Range piles,
    @Nullable Range size,
    List<Long> board,
    List<Param> params,
    Requirements requirements,
    @Nullable Long totalPiles,
    @Nullable Integer casesPerFile)
    implements Serializable {
  public static final Constraints NONE =
      new Constraints(null, null, List.of(), List.of(), Requirements.NONE, null, null);

  public static Constraints of(
      @Nullable Range piles,
      @Nullable Range size,
      @Nullable Long totalPiles,
      @Nullable Integer casesPerFile) {
    return new Constraints(
        piles, size, List.of(), List.of(), Requirements.NONE, totalPiles, casesPerFile);
  }

  /**
   * With the other's ranges where it has none. A stated number of cases needs no total, and any
   * total has room for the longest case.
   */
  public Constraints orElse(Constraints other) {
    Range counts = piles != null ? piles : other.piles;
    Long total = totalPiles != null || casesPerFile != null ? totalPiles : other.totalPiles;
    return new Constraints(
        counts,
        size != null ? size : other.size,
        board,
        params,
        requirements,
        totalPiles == null && total != null && counts != null
            ? Long.valueOf(Math.max(total, counts.max()))
            : total,
        casesPerFile != null ? casesPerFile : other.casesPerFile);
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  /** Refuses the ranges that could not be checked on boards. */
  public void checkForBoards() {
    Setting stated =
        piles != null
            ? Setting.PILES
            : size != null
                ? Setting.SIZE
                : !board.isEmpty()
                    ? Setting.BOARD
                    : totalPiles != null ? Setting.TOTAL_PILES : null;
    if (requirements.concernPiles()) {
      throw Refusal.BAD_SETTING.because(
          "%s concerns piles, and a board has none; leave that out", requirements.describe());
    }
    if (stated != null) {
      throw Refusal.BAD_SETTING.because(
          "%s bounds numbers, and a board has none; leave it out", stated);
    }
  }

  /** The protocol's name for the column of a param, if it has one. */
  public static Optional<String> column(Param param, Capacity capacity) {
    return capacity.columns().stream().filter(param.name()::equalsIgnoreCase).findFirst();
  }

  /** Refuses limits of a test that no input of the layout could keep. */
  public void checkRoom(Capacity capacity) {
    int cases = capacity.fewestCases();
    if (casesPerFile != null && casesPerFile < cases) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, but the layout always has %s cases; change one",
          Setting.CASES_PER_FILE, casesPerFile, cases);
    }
    long boardPiles = (long) cases * board.size();
    if (totalPiles != null && totalPiles < boardPiles) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s, but with %s a test has at least %s piles; change one",
          Setting.TOTAL_PILES, totalPiles, Setting.BOARD, boardPiles);
    }
  }

  /** The same, but with lower bounds that are no higher than these. */
  public Constraints downTo(long minPiles, long minSize) {
    return new Constraints(
        piles == null ? null : new Range(Math.min(piles.min(), minPiles), piles.max()),
        size == null ? null : new Range(Math.min(size.min(), minSize), size.max()),
        board,
        params,
        requirements,
        totalPiles,
        casesPerFile);
  }

  List<StatedRange> ranges() {
    Leeway narrowed = Param.leeway(requirements, piles, size, params);
    Leeway leeway =
        narrowed.settle() ? narrowed : Param.leeway(Requirements.NONE, piles, size, params);
    List<StatedRange> ranges = new ArrayList<>();
    if (piles != null) {
      ranges.add(new StatedRange(Measure.PILES, null, piles, Range.of(leeway.length(Term.PILES))));
    }
    if (size != null) {
      ranges.add(new StatedRange(Measure.SIZE, null, size, Range.of(leeway.values(Term.PILES))));
    }
    for (Param param : params) {
      Param left = param.within(leeway);
      if (param.count() != null && left.count() != null) {
        ranges.add(new StatedRange(Measure.PARAM_LENGTH, param, param.count(), left.count()));
      }
      ranges.add(new StatedRange(Measure.PARAM_VALUES, param, param.values(), left.values()));
    }
    if (totalPiles != null) {
      ranges.add(upTo(Measure.TOTAL_PILES, totalPiles));
    }
    if (casesPerFile != null) {
      ranges.add(upTo(Measure.CASES, casesPerFile));
    }
    return ranges;
  }

  private static StatedRange upTo(Measure measure, long most) {
    return new StatedRange(measure, null, new Range(0, most), new Range(0, most));
  }
}
