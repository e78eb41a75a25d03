package dev.nimsum.judge;

import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputLayout;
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
  public boolean isEmpty() {
    return equals(new Constraints(null, null, List.of(), List.of(), null, null));
  }

  /** The layout's name for the column of a param, if it has one. */
  public static Optional<String> column(Param param, InputLayout layout) {
    return layout.columns().stream().filter(param.name()::equalsIgnoreCase).findFirst();
  }

  /** Where a test first breaks one of them, and how; null if it keeps to all. */
  public @Nullable String breachIn(CaseReader test, InputLayout layout) throws IOException {
    long pilesSoFar = 0;
    while (test.next()) {
      pilesSoFar += test.piles().size();
      String breach = breachOfCase(test, layout);
      if (breach == null && totalPiles != null && pilesSoFar > totalPiles) {
        breach = "%d piles so far are more than --total-piles %d".formatted(pilesSoFar, totalPiles);
      }
      if (breach == null && casesPerFile != null && test.caseNumber() > casesPerFile) {
        breach = "there are more cases than --cases-per-file " + casesPerFile;
      }
      if (breach != null) {
        return test.place() + ": " + breach;
      }
    }
    return null;
  }

  private @Nullable String breachOfCase(CaseReader test, InputLayout layout) {
    long[] position = test.piles().toArray();
    if (piles != null && !piles.contains(position.length)) {
      return "the number of piles, %d, is outside --piles %s".formatted(position.length, piles);
    }
    if (!board.isEmpty() && position.length != board.size()) {
      return "the number of piles is %d, and --board has %d"
          .formatted(position.length, board.size());
    }
    for (int i = 0; i < position.length; i++) {
      if (size != null && !size.contains(position[i])) {
        return "the pile %d is outside --size %s".formatted(position[i], size);
      }
      if (!board.isEmpty() && position[i] > board.get(i)) {
        return "the pile %d is above the %d of --board".formatted(position[i], board.get(i));
      }
    }
    for (Param param : params) {
      long[] numbers = test.column(column(param, layout).orElseThrow());
      if (param.count() != null && !param.count().contains(numbers.length)) {
        return "the length of %s, %d, is outside --param %s"
            .formatted(param.name(), numbers.length, param);
      }
      for (long number : numbers) {
        if (!param.values().contains(number)) {
          return "the number %d is outside --param %s".formatted(number, param);
        }
      }
    }
    return null;
  }
}
