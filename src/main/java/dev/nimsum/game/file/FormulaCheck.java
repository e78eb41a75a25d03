package dev.nimsum.game.file;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.Search;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/** Compares a rule file's formula with a search of its rules, on the smallest positions first. */
final class FormulaCheck {
  private static final int POSITIONS = 4096;
  private static final int POSITIONS_A_LENGTH = 2048;
  private static final int LONGEST = 8;
  private static final int TRIES_A_POSITION = 8;
  private static final int MOST_SEARCHED = 1 << 18;
  private static final long MOST_MOVES = 20_000_000;
  private static final int MOST_FAILURES = 3 * POSITIONS_A_LENGTH;

  private static final Comparator<long[]> SMALLEST_FIRST =
      Comparator.<long[]>comparingDouble(
              piles -> piles.length + Arrays.stream(piles).asDoubleStream().sum())
          .thenComparingInt(piles -> piles.length)
          .thenComparing(Arrays::compare);

  private final RuleCalls calls;
  private final int width;
  private final Search search;
  private final boolean zeroIsNoPart;
  private long moves;

  /** How the positions of one length have fared. */
  private static final class Tally {
    boolean passed;
    boolean failed;
    boolean passedOrdinary;
    boolean failedOrdinary;

    boolean isSound() {
      return failed ? passedOrdinary && !failedOrdinary : passed;
    }
  }

  private FormulaCheck(RuleCalls calls, boolean zeroIsNoPart) {
    this.calls = calls;
    this.zeroIsNoPart = zeroIsNoPart;
    width = calls.width();
    Search.Question question =
        width == Search.WHOLE ? Search.Question.WINNER : Search.Question.GRUNDY;
    search =
        new Search(
            new Search.Task(calls.toString(), this::list, width, question, false, MOST_SEARCHED));
  }

  /** Throws a {@link UsageException} at the first disagreement. */
  static void run(RuleCalls calls, boolean zeroIsNoPart) {
    new FormulaCheck(calls, zeroIsNoPart).compareAll();
  }

  private void list(long[] position, Rules.Sink out) {
    if (zeroIsNoPart && position[0] == 0) {
      return;
    }
    calls.list(
        position,
        (option, count) -> {
          moves += 1 + count / 8;
          if (moves > MOST_MOVES) {
            throw new Rejection(Reason.SEARCH_LIMIT, "its smallest position has too many moves");
          }
          out.accept(option, count);
        });
  }

  /**
   * Rules need not be written for lists that no row will have: those of another length, or with a 0
   * that no {@code legalize} vouches for. But for some length they must work on all the others.
   */
  private void compareAll() {
    Map<Integer, Tally> byLength = new HashMap<>();
    int failures = 0;
    String obstacle = null;
    for (long[] position : smallest()) {
      Tally tally = byLength.computeIfAbsent(position.length, length -> new Tally());
      boolean isOrdinary = calls.hasLegalize() || Arrays.stream(position).allMatch(n -> n > 0);
      try {
        compare(position);
        tally.passed = true;
        tally.passedOrdinary |= isOrdinary;
      } catch (Rejection tooLarge) {
        obstacle = Objects.requireNonNullElse(obstacle, tooLarge.getMessage());
        break;
      } catch (UsageException failure) {
        if (failure.getCause() == null) {
          throw failure;
        }
        if (obstacle == null || (isOrdinary && !tally.failedOrdinary && width != Search.WHOLE)) {
          obstacle = failure.getMessage();
        }
        tally.failed = true;
        tally.failedOrdinary |= isOrdinary;
        if (++failures > MOST_FAILURES) {
          break;
        }
      }
    }
    byLength.remove(0);
    if (byLength.values().stream().noneMatch(Tally::isSound)) {
      throw new UsageException(
          "%s: the formula of %s cannot be compared with the rules: %s"
              .formatted(
                  calls.source(),
                  Rejection.quote(calls.toString()),
                  Objects.requireNonNullElse(obstacle, "it has no small position")));
    }
  }

  private void compare(long[] position) {
    for (int at = 0;
        at < position.length || (width == Search.WHOLE && at == 0);
        at += width == Search.WHOLE ? position.length + 1 : width) {
      long[] part = width == Search.WHOLE ? position : Arrays.copyOfRange(position, at, at + width);
      long claimed = calls.formula(part);
      long found = search.value(part, 0, part.length);
      if (claimed != found) {
        throw new UsageException(
            "%s: the formula of %s is wrong at %s: it gives %s, but the rules give %s"
                .formatted(
                    calls.source(),
                    Rejection.quote(calls.toString()),
                    Rejection.show(part),
                    spell(claimed),
                    spell(found)));
      }
    }
  }

  private String spell(long value) {
    return width != Search.WHOLE ? Long.toString(value) : value == 0 ? "second" : "first";
  }

  private SortedSet<long[]> smallest() {
    SortedSet<long[]> positions = new TreeSet<>(SMALLEST_FIRST);
    int wanted = width == Search.WHOLE ? POSITIONS_A_LENGTH : POSITIONS;
    for (int length = width; length <= (width == Search.WHOLE ? LONGEST : width); length++) {
      long[] list = new long[length];
      int enough = positions.size() + wanted;
      for (int tries = length == 0 ? 1 : TRIES_A_POSITION * wanted;
          tries > 0 && positions.size() < enough;
          tries--) {
        try {
          positions.add(calls.legalize(list.clone()));
        } catch (UsageException unfit) {
          tries -= wanted / 8;
        }
        advance(list);
      }
    }
    return positions;
  }

  /** Goes to the next list of this length, in the order of their sums. */
  private static void advance(long[] list) {
    int first = 0;
    while (first < list.length - 1 && list[first] == 0) {
      first++;
    }
    if (list.length > 0) {
      long moved = list[first];
      list[first] = 0;
      boolean isLast = first == list.length - 1;
      list[0] = isLast ? moved + 1 : moved - 1;
      if (!isLast) {
        list[first + 1]++;
      }
    }
  }
}
