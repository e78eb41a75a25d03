package dev.nimsum.judge;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.judge.shrink.Bounds;
import dev.nimsum.judge.shrink.Promises;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.sample.Range;
import dev.nimsum.sample.require.PileRepair;
import dev.nimsum.sample.require.Requirement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the inputs of one protocol against a problem's constraints. */
public final class Validator implements Promises {
  private final Constraints constraints;
  private final Capacity capacity;
  private final List<StatedRange> ranges;

  public Validator(Constraints constraints, Capacity capacity) {
    this.constraints = constraints;
    this.capacity = capacity;
    ranges = constraints.ranges();
  }

  /**
   * Where a test first breaks one of them, and how. If it keeps to all, that is null, and the test
   * is added to the {@code reach}.
   */
  public @Nullable Message breachIn(CaseReader test, Reach reach) throws IOException {
    List<LongSummaryStatistics> seen =
        Stream.generate(LongSummaryStatistics::new).limit(ranges.size()).toList();
    Map<String, long[]> columns = new HashMap<>();
    List<Message> breaches = new ArrayList<>();
    long pilesSoFar = 0;
    while (test.next()) {
      for (String column : capacity.columns()) {
        columns.put(column.toLowerCase(Locale.ROOT), test.column(column));
      }
      pilesSoFar += test.piles().size();
      var position = new CaseInTest(test.piles().toArray(), columns, test.caseNumber(), pilesSoFar);
      check(position, (constraint, breach) -> breaches.add(breach));
      if (!breaches.isEmpty()) {
        return Message.of("%s: %s", test.place(), breaches.get(0));
      }
      for (int i = 0; i < ranges.size(); i++) {
        for (long number : ranges.get(i).numbersIn(position)) {
          seen.get(i).accept(number);
        }
      }
    }
    for (int i = 0; i < ranges.size(); i++) {
      if (seen.get(i).getCount() > 0) {
        reach.add(ranges.get(i), new Range(seen.get(i).getMin(), seen.get(i).getMax()));
      }
    }
    return null;
  }

  @Override
  public Set<Object> brokenBy(List<Case> cases) {
    Set<Object> broken = new HashSet<>();
    long number = 0;
    long pilesSoFar = 0;
    for (Case position : cases) {
      pilesSoFar += position.piles().length;
      check(
          new CaseInTest(position.piles(), columnsOf(position), ++number, pilesSoFar),
          (constraint, breach) -> broken.add(constraint));
    }
    return broken;
  }

  @Override
  public long[] repaired(Case position, long[] piles, Bounds bounds) {
    if (!constraints.requirements().concernPiles()) {
      return piles;
    }
    PileRepair repair =
        new PileRepair(
            constraints.requirements(), columnsOf(position), bounds.minSize(), bounds.maxSize());
    return repair.allows(position.piles())
        ? Objects.requireNonNullElse(repair.repaired(piles), piles)
        : piles;
  }

  /** A set that the input lists follows from the rules, whatever the row's column says. */
  private Map<String, long[]> columnsOf(Case position) {
    String set =
        capacity.listsSet()
            ? capacity.columns().get(0).toLowerCase(Locale.ROOT)
            : constraints.requirements().listedSet();
    if (set == null) {
      return position.columns();
    }
    Map<String, long[]> columns = new HashMap<>(position.columns());
    columns.put(set, Objects.requireNonNullElse(ListedSet.of(position), new long[0]));
    return columns;
  }

  /** Reports each constraint that the case breaks, and how. */
  private void check(CaseInTest position, BiConsumer<Object, Message> breaches) {
    for (StatedRange range : ranges) {
      report(range, range.breach(position), breaches);
    }
    report(Setting.BOARD, breachOfBoard(position.piles()), breaches);
    for (Requirement requirement : constraints.requirements().all()) {
      report(requirement, requirement.breach(position.piles(), position.columns()), breaches);
    }
  }

  private static void report(
      Object constraint, @Nullable Message breach, BiConsumer<Object, Message> breaches) {
    if (breach != null) {
      breaches.accept(constraint, breach);
    }
  }

  private @Nullable Message breachOfBoard(long[] piles) {
    List<Long> board = constraints.board();
    if (!board.isEmpty() && piles.length != board.size()) {
      return Message.of(
          "the number of piles is %s, and %s has %s", piles.length, Setting.BOARD, board.size());
    }
    for (int i = 0; i < board.size(); i++) {
      if (piles[i] > board.get(i)) {
        return Message.of(
            "the pile %s is above the %s of %s", piles[i], board.get(i), Setting.BOARD);
      }
    }
    return null;
  }
}
