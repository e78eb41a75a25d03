package dev.nimsum.sample.require;

import dev.nimsum.sample.require.Requirement.Kind;
import dev.nimsum.sample.require.Term.Count;
import dev.nimsum.sample.require.Term.Literal;
import dev.nimsum.sample.require.Term.Place;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * The ranges that requirements leave open, given the stated ones and the numbers that are known so
 * far. Drawing within them seldom needs a second try. They may be too wide, so a case must still be
 * checked.
 */
public final class Leeway {
  /** Bounds that still move after so many rounds are chasing each other, as in A < B < A. */
  private static final int MOST_ROUNDS = 200;

  private static final Span ANY_VALUE = new Span(0, Long.MAX_VALUE);
  private static final Span ANY_LENGTH = new Span(0, Integer.MAX_VALUE);

  /** Both ends belong to it. */
  public record Span(long min, long max) {
    Span and(Span other) {
      long least = Math.max(min, other.min);
      long most = Math.min(max, other.max);
      return new Span(least, most);
    }

    boolean isEmpty() {
      return min > max;
    }
  }

  private final Requirements requirements;
  private final Map<Term, Span> values = new HashMap<>();
  private final Map<Term, Span> lengths = new HashMap<>();
  private final Map<Term, long[]> known = new HashMap<>();

  /** The lists that have no number twice. */
  private final Set<Term> sets = new HashSet<>();

  private boolean hasMoved;
  private boolean isEmpty;

  public Leeway(Requirements requirements) {
    this.requirements = requirements;
    for (Requirement each : requirements.all()) {
      if (each.kind() == Kind.DISTINCT) {
        sets.add(each.left().term());
      }
      each.operands()
          .map(Operand::term)
          .filter(Literal.class::isInstance)
          .forEach(literal -> known.put(literal, new long[] {((Literal) literal).number()}));
    }
  }

  public void limitValues(Term term, long min, long max) {
    Span span = values(term).and(new Span(min, max));
    if (span.isEmpty()) {
      isEmpty = true;
    } else if (term instanceof Count count) {
      limitLength(
          count.list(),
          count.fixed() + count.step() * span.min,
          count.fixed() + count.step() * span.max);
    } else {
      hasMoved |= !span.equals(values.put(term, span));
    }
  }

  public void limitLength(Term list, long min, long max) {
    Span span = length(list).and(new Span(min, max));
    isEmpty |= span.isEmpty();
    hasMoved |= !span.equals(lengths.put(list, span));
  }

  public void declareSet(Term list) {
    sets.add(list);
  }

  /** Says what a column holds. */
  public void fix(Term column, long[] numbers) {
    known.put(column, numbers);
    limitLength(column, numbers.length, numbers.length);
  }

  public Span values(Term term) {
    if (term instanceof Count count) {
      Span length = length(count.list());
      return new Span(
          Math.max(0, -Math.floorDiv(count.fixed() - length.min, count.step())),
          Math.floorDiv(length.max - count.fixed(), count.step()));
    }
    Span own = values.getOrDefault(term, ANY_VALUE);
    return term instanceof Place ? own.and(values.getOrDefault(Term.PILES, ANY_VALUE)) : own;
  }

  public Span length(Term list) {
    if (list instanceof Place place && place.width() > 1) {
      Span piles = length(Term.PILES);
      return new Span(piles.min / place.width(), piles.max / place.width());
    }
    return lengths.getOrDefault(list, ANY_LENGTH);
  }

  /** Narrows every range as far as the others demand. Returns false if no case is left. */
  public boolean settle() {
    hasMoved = true;
    for (int round = 0; hasMoved && !isEmpty && round < MOST_ROUNDS; round++) {
      hasMoved = false;
      for (Requirement each : requirements.all()) {
        if (each.kind().orders()) {
          order(each);
        } else if (each.kind() == Kind.UNEQUAL) {
          trimEnds(each.left().term());
          trimEnds(each.right().term());
        }
      }
      sets.forEach(this::limitToRoom);
    }
    return !hasMoved && !isEmpty;
  }

  private void order(Requirement requirement) {
    Term left = requirement.left().term();
    Term right = requirement.right().term();
    boolean isWhole = !requirement.isWithinParts();
    // The least that the largest on the left can be, and the most that the least on the right can.
    long floor =
        known.containsKey(left)
            ? numbers(left).max().orElse(Long.MIN_VALUE)
            : values(left).min + (isWhole ? spread(left) : 0);
    long ceiling =
        known.containsKey(right)
            ? numbers(right).min().orElse(Long.MAX_VALUE)
            : values(right).max - (isWhole ? spread(right) : 0);
    if (!requirement.kind().holds(floor, ceiling)) {
      isEmpty = true;
      return;
    }
    int gap = requirement.kind() == Kind.LESS ? 1 : 0;
    if (!known.containsKey(left)) {
      limitValues(left, 0, ceiling - gap);
    }
    if (!known.containsKey(right)) {
      limitValues(right, floor + gap, Long.MAX_VALUE);
    }
  }

  /** How far the ends of a list lie apart, at the least. */
  private long spread(Term term) {
    Span span = values(term);
    return sets.contains(term)
        ? Math.min(Math.max(0, length(term).min - 1), span.max - span.min)
        : 0;
  }

  private void trimEnds(Term term) {
    if (known.containsKey(term)) {
      return;
    }
    long[] excluded = excluded(term);
    Span span = values(term);
    if (span.max - span.min < excluded.length) {
      isEmpty = true;
      return;
    }
    int low = 0;
    while (low < excluded.length && excluded[low] == span.min + low) {
      low++;
    }
    int high = 0;
    while (high < excluded.length && excluded[excluded.length - 1 - high] == span.max - high) {
      high++;
    }
    limitValues(term, span.min + low, span.max - high);
  }

  private void limitToRoom(Term set) {
    if (!known.containsKey(set)) {
      Span span = values(set);
      long room = Math.min(span.max - span.min - excluded(set).length, Integer.MAX_VALUE) + 1;
      if (set instanceof Place place) {
        limitLength(Term.PILES, 0, room * place.width());
      } else {
        limitLength(set, 0, room);
      }
    }
  }

  /** The numbers in its range that a term is known not to have, ascending. */
  long[] excluded(Term term) {
    Span span = values(term);
    LongStream.Builder excluded = LongStream.builder();
    for (Requirement each : requirements.all()) {
      if (each.kind() == Kind.UNEQUAL && covers(each.left().term(), term)) {
        numbers(each.right().term()).forEach(excluded);
      } else if (each.kind() == Kind.UNEQUAL && covers(each.right().term(), term)) {
        numbers(each.left().term()).forEach(excluded);
      }
    }
    return excluded
        .build()
        .filter(number -> number >= span.min && number <= span.max)
        .sorted()
        .distinct()
        .toArray();
  }

  private static boolean covers(Term whole, Term term) {
    return whole.equals(term) || (whole.equals(Term.PILES) && term instanceof Place);
  }

  /** None if they are not known. */
  private LongStream numbers(Term term) {
    if (term instanceof Count && values(term).min == values(term).max) {
      return LongStream.of(values(term).min);
    }
    return Arrays.stream(Objects.requireNonNullElse(known.get(term), new long[0]));
  }
}
