package dev.nimsum.judge;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Range;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ranges that the user has stated for a problem's inputs. One that is left to its default is
 * null or empty.
 *
 * @param board the bound of each pile
 */
public record Constraints(
    @Nullable Range piles,
    @Nullable Range size,
    List<Long> board,
    List<Param> params,
    @Nullable Long totalPiles,
    @Nullable Integer casesPerFile)
    implements Serializable {
  public static final Constraints NONE =
      new Constraints(null, null, List.of(), List.of(), null, null);

  public static Constraints of(
      @Nullable Range piles,
      @Nullable Range size,
      @Nullable Long totalPiles,
      @Nullable Integer casesPerFile) {
    return new Constraints(piles, size, List.of(), List.of(), totalPiles, casesPerFile);
  }

  /** With the other's ranges where it has none. A test still has room for the longest case. */
  public Constraints orElse(Constraints other) {
    Range counts = piles != null ? piles : other.piles;
    Long total = totalPiles != null ? totalPiles : other.totalPiles;
    return new Constraints(
        counts,
        size != null ? size : other.size,
        board,
        params,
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
    if (stated != null) {
      throw Refusal.BAD_SETTING.because(
          "%s bounds numbers, and a board has none; leave it out", stated);
    }
  }

  /** The protocol's name for the column of a param, if it has one. */
  public static Optional<String> column(Param param, Capacity capacity) {
    return capacity.columns().stream().filter(param.name()::equalsIgnoreCase).findFirst();
  }

  /** Where a test first breaks one of them, and how; null if it keeps to all. */
  public @Nullable Message breachIn(CaseReader test, Capacity capacity) throws IOException {
    long pilesSoFar = 0;
    while (test.next()) {
      pilesSoFar += test.piles().size();
      Message breach = breachOfCase(test, capacity);
      if (breach == null && totalPiles != null && pilesSoFar > totalPiles) {
        breach =
            Message.of(
                "%s piles so far are more than %s %s", pilesSoFar, Setting.TOTAL_PILES, totalPiles);
      }
      if (breach == null && casesPerFile != null && test.caseNumber() > casesPerFile) {
        breach =
            Message.of("there are more cases than %s %s", Setting.CASES_PER_FILE, casesPerFile);
      }
      if (breach != null) {
        return Message.of("%s: %s", test.place(), breach);
      }
    }
    return null;
  }

  private @Nullable Message breachOfCase(CaseReader test, Capacity capacity) {
    long[] position = test.piles().toArray();
    if (piles != null && !piles.contains(position.length)) {
      return Message.of(
          "the number of piles, %s, is outside %s %s", position.length, Setting.PILES, piles);
    }
    if (!board.isEmpty() && position.length != board.size()) {
      return Message.of(
          "the number of piles is %s, and %s has %s", position.length, Setting.BOARD, board.size());
    }
    for (int i = 0; i < position.length; i++) {
      if (size != null && !size.contains(position[i])) {
        return Message.of("the pile %s is outside %s %s", position[i], Setting.SIZE, size);
      }
      if (!board.isEmpty() && position[i] > board.get(i)) {
        return Message.of(
            "the pile %s is above the %s of %s", position[i], board.get(i), Setting.BOARD);
      }
    }
    for (Param param : params) {
      long[] numbers = test.column(column(param, capacity).orElseThrow());
      if (param.count() != null && !param.count().contains(numbers.length)) {
        return Message.of(
            "the length of %s, %s, is outside %s %s",
            param.name(), numbers.length, Setting.PARAM, param);
      }
      for (long number : numbers) {
        if (!param.values().contains(number)) {
          return Message.of("the number %s is outside %s %s", number, Setting.PARAM, param);
        }
      }
    }
    return null;
  }
}
