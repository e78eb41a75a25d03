package dev.nimsum.game.file;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.Runaway;
import dev.nimsum.solve.search.NumberGraph;
import dev.nimsum.solve.search.Search;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares a rule file's formula with a search of its rules, on the smallest positions first. */
final class SmallSearch {
  private static final int MOST_POSITIONS = 4096;
  private static final int LONGEST = 8;
  private static final int TRIES_A_POSITION = 8;
  private static final int MOST_SEARCHED = 1 << 18;
  private static final int MOST_FAILURES = 6144;

  private static final Comparator<long[]> SMALLEST_FIRST =
      Comparator.comparingDouble(SmallSearch::weight)
          .thenComparingInt(piles -> piles.length)
          .thenComparing(Arrays::compare);

  private final RuleCalls calls;
  private final Parts parts;
  private final Search search;
  private final boolean zeroIsNoPart;
  private final Map<Integer, Tally> byLength = new HashMap<>();
  private @Nullable Message obstacle;
  private boolean hasMoved;
  private boolean hasComparedMoves;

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

  private SmallSearch(RuleCalls calls, boolean zeroIsNoPart) {
    this.calls = calls;
    this.zeroIsNoPart = zeroIsNoPart;
    parts = calls.parts();
    search =
        new Search(
            new Search.Task(
                calls.toString(),
                () -> () -> new NumberGraph(this::list, parts),
                Search.Question.GRUNDY,
                false,
                MOST_SEARCHED));
  }

  /**
   * Rules need not be written for lists that no row will have: those of another length, or with a 0
   * that no {@code legalize} vouches for. But for some length they must work on all the others.
   *
   * @param positions how many parts to compare, or twice as many as whole positions of each length
   * @return whether it has compared a position that has moves
   * @throws UsageException at the first disagreement
   */
  static boolean run(RuleCalls calls, boolean zeroIsNoPart, int positions, long steps) {
    SmallSearch small = new SmallSearch(calls, zeroIsNoPart);
    SortedSet<long[]> smallest = small.smallest(positions);
    Meter.ofThisThread().ration(steps, () -> small.compareAll(smallest));
    small.byLength.remove(0);
    if (small.obstacle == null || small.byLength.values().stream().anyMatch(Tally::isSound)) {
      return small.hasComparedMoves;
    }
    if (positions < MOST_POSITIONS) {
      // The lists that the rules are meant for may only come later.
      return run(calls, zeroIsNoPart, 8 * positions, 8 * steps);
    }
    throw calls.wrongFormula(Message.of("cannot be compared with the rules: %s", small.obstacle));
  }

  private void list(long[] position, OptionSink out) {
    if (zeroIsNoPart && position[0] == 0) {
      return;
    }
    calls.list(
        position,
        (option, count) -> {
          hasMoved = true;
          out.accept(option, count);
        });
  }

  private void compareAll(SortedSet<long[]> positions) {
    int failures = 0;
    for (long[] position : positions) {
      Tally tally = byLength.computeIfAbsent(position.length, length -> new Tally());
      boolean isOrdinary = calls.hasLegalize() || Arrays.stream(position).allMatch(n -> n > 0);
      try {
        hasMoved = false;
        compare(position);
        hasComparedMoves |= hasMoved;
        tally.passed = true;
        tally.passedOrdinary |= isOrdinary;
      } catch (Rejection tooLarge) {
        return;
      } catch (UsageException failure) {
        if (failure.getCause() == null) {
          throw failure;
        }
        if (position.length > 0
            && (obstacle == null || (isOrdinary && !tally.failedOrdinary && !parts.isWhole()))) {
          obstacle = failure.message();
        }
        tally.failed = true;
        tally.failedOrdinary |= isOrdinary;
        if (++failures > MOST_FAILURES) {
          return;
        }
      }
    }
  }

  private void compare(long[] position) {
    for (int index = 0; index < parts.countIn(position.length); index++) {
      long[] part = parts.get(position, index);
      long claimed = calls.formula(part);
      long found =
          !parts.isWhole()
              ? search.value(part, 0, part.length)
              : search.has(part, 0, part.length, 0) ? 0 : 1;
      if (claimed != found) {
        throw calls.wrongFormula(
            "is wrong at %s: it gives %s, but the rules give %s"
                .formatted(Rejection.show(part), calls.spell(claimed), calls.spell(found)));
      }
    }
  }

  private static double weight(long[] piles) {
    double weight = piles.length;
    for (long pile : piles) {
      weight += (double) pile;
    }
    return weight;
  }

  private SortedSet<long[]> smallest(int count) {
    SortedSet<long[]> positions = new TreeSet<>(SMALLEST_FIRST);
    int wanted = parts.isWhole() ? count / 2 : count;
    for (int length = parts.lengthIn(0); length <= parts.lengthIn(LONGEST); length++) {
      long[] list = new long[length];
      int enough = positions.size() + wanted;
      for (int tries = length == 0 ? 1 : TRIES_A_POSITION * wanted;
          tries > 0 && positions.size() < enough;
          tries--) {
        try {
          positions.add(calls.legalize(list.clone()));
        } catch (Runaway runaway) {
          throw runaway;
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
