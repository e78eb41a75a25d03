package dev.nimsum.sample.require;

import dev.nimsum.sample.require.Leeway.Span;
import dev.nimsum.sample.require.Requirement.Kind;
import dev.nimsum.sample.require.Term.Place;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes the piles of a case as little as will make them keep the requirements. Drawing again
 * would never end for a long list that must be sorted. It uses no chance.
 *
 * @param columns those of the case, which stay as they are
 * @param least and {@code most} bound each pile
 */
public record PileRepair(
    Requirements requirements, Map<String, long[]> columns, long least, long most)
    implements Serializable {
  /** One repair may undo another. */
  private static final int MOST_ROUNDS = 8;

  public boolean allows(long[] piles) {
    for (Requirement each : requirements.all()) {
      if (each.concernsPiles() && !each.holds(piles, columns)) {
        return false;
      }
    }
    return true;
  }

  /** As many piles, which are these if they are allowed; null if it finds none. */
  public long @Nullable [] repaired(long[] given) {
    if (allows(given)) {
      return given;
    }
    Leeway leeway = new Leeway(requirements);
    columns.forEach((key, numbers) -> leeway.fix(new Term.Column(key), numbers));
    leeway.limitValues(Term.PILES, least, most);
    leeway.limitLength(Term.PILES, given.length, given.length);
    if (!leeway.settle()) {
      return null;
    }
    long[] piles = given.clone();
    List<Place> places = places();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      places.forEach(place -> mendList(piles, place, leeway));
      sort(piles, places);
      if (allows(piles)) {
        return piles;
      }
      for (Requirement each : requirements.all()) {
        if (each.isWithinParts()) {
          mendParts(piles, each, leeway, round == 0);
        }
      }
    }
    return null;
  }

  /** All piles first, and then the places that are named. */
  private List<Place> places() {
    Stream<Term> named =
        requirements.all().stream().flatMap(Requirement::operands).map(Operand::term);
    return Stream.concat(Stream.of(Term.PILES), named)
        .filter(Place.class::isInstance)
        .map(Place.class::cast)
        .distinct()
        .toList();
  }

  /** After the first round it only raises, since a swap would undo the repair of two lists. */
  private static void mendParts(
      long[] piles, Requirement requirement, Leeway leeway, boolean maySwap) {
    Place left = (Place) requirement.left().term();
    Place right = (Place) requirement.right().term();
    Kind kind = requirement.kind();
    Span span = leeway.values(right);
    long lowest = leeway.values(left).min();
    for (int at = 0; at + left.width() <= piles.length; at += left.width()) {
      long one = piles[at + left.index()];
      long other = piles[at + right.index()];
      if (kind.holds(one, other)) {
        continue;
      }
      if (maySwap && one > other) {
        piles[at + left.index()] = other;
        piles[at + right.index()] = one;
      } else if (kind == Kind.AT_MOST || one < span.max()) {
        piles[at + right.index()] = kind == Kind.AT_MOST ? one : one + 1;
      } else if (other > lowest) {
        piles[at + left.index()] = other - 1;
      } else {
        piles[at + right.index()] = other - 1;
      }
    }
  }

  /** Brings the numbers into their range, off those that are excluded, and apart if need be. */
  private void mendList(long[] piles, Place place, Leeway leeway) {
    Span span = leeway.values(place);
    long[] excluded = leeway.excluded(place);
    long[] numbers = Arrays.stream(place.in(piles, columns)).map(n -> folded(n, span)).toArray();
    int gap = requirements.state(Kind.DISTINCT, place) ? 1 : 0;
    place.set(
        piles, gap == 0 && excluded.length == 0 ? numbers : apart(numbers, gap, span, excluded));
  }

  /** Numbers at an end of the wider range go to that end, and equal ones stay equal. */
  private long folded(long number, Span span) {
    if (number < span.min()) {
      return span.min() + Math.max(0, number - least) % (span.max() - span.min() + 1);
    }
    return number > span.max()
        ? span.max() - Math.max(0, most - number) % (span.max() - span.min() + 1)
        : number;
  }

  /**
   * Pushes the numbers up until they are a gap apart, and back down from the top of the range, so
   * each keeps its rank and about its size. It counts in allowed numbers, from the least.
   */
  private static long[] apart(long[] numbers, int gap, Span span, long[] excluded) {
    long[] ascending = Requirement.ascending(numbers);
    long top = span.max() - span.min() - excluded.length;
    long[] moved = new long[numbers.length];
    for (int i = 0; i < moved.length; i++) {
      long own = ascending[i] - span.min() - countBelow(excluded, ascending[i]);
      long pushed = i == 0 ? own : Math.max(own, moved[i - 1] + gap);
      moved[i] = Math.min(pushed, top - (long) gap * (moved.length - 1 - i));
    }
    for (int i = 0, passed = 0; i < moved.length; i++) {
      while (passed < excluded.length && excluded[passed] <= span.min() + moved[i] + passed) {
        passed++;
      }
      moved[i] += span.min() + passed;
    }
    int[] taken = new int[numbers.length];
    long[] result = new long[numbers.length];
    for (int i = 0; i < result.length; i++) {
      int rank = countBelow(ascending, numbers[i]);
      result[i] = moved[rank + taken[rank]++];
    }
    return result;
  }

  private static int countBelow(long[] ascending, long number) {
    int low = 0;
    for (int high = ascending.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (ascending[middle] < number) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Parts move as a whole for the first place that is sorted, which keeps their values. */
  private void sort(long[] piles, List<Place> places) {
    boolean isFirst = true;
    for (Place place : places.stream().filter(requirements::sort).toList()) {
      long[] numbers = place.in(piles, columns);
      if (isFirst && place.width() > 1) {
        int width = place.width();
        long[] parts =
            IntStream.range(0, numbers.length)
                .boxed()
                .sorted(Comparator.comparingLong(part -> numbers[part]))
                .flatMapToLong(part -> Arrays.stream(piles, part * width, (part + 1) * width))
                .toArray();
        Term.PILES.set(piles, parts);
      } else {
        place.set(piles, Requirement.ascending(numbers));
      }
      isFirst = false;
    }
  }
}
