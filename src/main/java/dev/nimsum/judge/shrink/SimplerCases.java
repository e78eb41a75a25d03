package dev.nimsum.judge.shrink;

import dev.nimsum.error.Rejection;
import dev.nimsum.format.judge.Case;
import dev.nimsum.format.judge.ListedSet;
import dev.nimsum.game.Label;
import dev.nimsum.game.catalog.Rulebook;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proposes cases that are simpler than a given one and still within the problem's bounds, the
 * boldest first. Many faults show only where piles cancel out, so some proposals keep the XOR.
 */
final class SimplerCases {
  /** Proposals for each pile or pair are made only for a list this short. */
  private static final int SHORT = 12;

  private static final int TINY_SIZES = 4;
  private static final int SWEPT_SIZES = 32;
  private static final int SWEPT_PILES = 3;

  private final Rulebook rulebook;
  private final Bounds bounds;

  SimplerCases(Rulebook rulebook, Bounds bounds) {
    this.rulebook = rulebook;
    this.bounds = bounds;
  }

  /** For a case of the input that has piles below the least size which the user has set. */
  Stream<Case> withinBounds(Case position) {
    long[] piles = position.piles();
    long[] raised = Arrays.stream(piles).map(pile -> Math.max(pile, bounds.minSize())).toArray();
    long[] rest = Arrays.stream(piles).filter(pile -> pile >= bounds.minSize()).toArray();
    return cases(
        position,
        Stream.of(rest, raised)
            .filter(other -> rest.length < piles.length && other.length >= bounds.minPiles()));
  }

  Stream<Case> withFewerPiles(Case position) {
    long[] piles = position.piles();
    int spare = piles.length - bounds.minPiles();
    Stream<long[]> removals = halvings(spare).flatMap(cut -> withoutRuns(piles, cut.intValue()));
    Stream<long[]> merges =
        halvings(Math.min(spare, piles.length - 1))
            .map(cut -> folded(piles, piles.length - cut.intValue()));
    Stream<long[]> pairs =
        spare < 1 ? Stream.empty() : pairs(piles).map(pair -> merged(piles, pair[0], pair[1]));
    return cases(position, concat(removals, merges, pairs));
  }

  Stream<Case> withSmallerPiles(Case position) {
    long[] piles = position.piles();
    int bits = Long.SIZE - Long.numberOfLeadingZeros(position.largestPile());
    Stream<long[]> lowBits =
        halvings(bits).map(cut -> each(piles, pile -> pile & ((1L << (bits - cut)) - 1)));
    Stream<long[]> highBits = halvings(bits).map(cut -> each(piles, pile -> pile >> cut));
    Stream<long[]> topBits = halvings(bits).map(cut -> each(piles, pile -> pile >> cut << cut));
    Stream<long[]> oneSize =
        Arrays.stream(piles).distinct().limit(SHORT).boxed().flatMap(size -> lowered(piles, size));
    Stream<long[]> onePile =
        indexes(piles)
            .flatMap(i -> below(piles[i], bounds.minSize()).map(size -> with(piles, i, size)));
    Stream<long[]> oneBit =
        IntStream.range(0, bits).mapToObj(bit -> each(piles, pile -> pile & ~(1L << bit)));
    Stream<long[]> sweep = piles.length > SWEPT_PILES ? Stream.empty() : swept(piles);
    Stream<long[]> all = concat(lowBits, highBits, topBits, oneSize, onePile, oneBit, sweep);
    return cases(position, all.filter(smaller -> !Arrays.equals(smaller, piles)));
  }

  Stream<Case> withSmallerSet(Case position) {
    long[] set = bounds.anySet() ? ListedSet.of(position) : null;
    if (set == null) {
      return Stream.empty();
    }
    Stream<long[]> fewer =
        halvings(set.length - 1).flatMap(cut -> withoutRuns(set, cut.intValue()));
    long[] moves = Arrays.stream(set).sorted().distinct().toArray();
    Stream<long[]> lower =
        indexes(moves)
            .flatMap(
                i ->
                    below(moves[i], 1)
                        .filter(move -> Arrays.binarySearch(moves, move) < 0)
                        .map(move -> inOrderOf(set, moves, with(moves, i, move))));
    return Stream.concat(fewer, lower)
        .map(smaller -> solved(position, ListedSet.join(smaller, ","), position.piles()))
        .filter(Objects::nonNull);
  }

  /**
   * Puts other moves in place of a set's, the least for the least and so on, since the problem may
   * promise the order that the row has.
   */
  private static long[] inOrderOf(long[] set, long[] ascending, long[] others) {
    Arrays.sort(others);
    return Arrays.stream(set).map(move -> others[Arrays.binarySearch(ascending, move)]).toArray();
  }

  /** Every position of up to three tiny piles that has fewer piles than this one. */
  Stream<Case> tiny(Case position) {
    Stream<long[]> all =
        IntStream.range(Math.max(1, bounds.minPiles()), Math.min(4, position.piles().length))
            .boxed()
            .flatMap(
                count ->
                    LongStream.range(0, (long) Math.pow(TINY_SIZES, count))
                        .mapToObj(digits -> tinyPiles(digits, count)));
    return cases(position, all);
  }

  private long[] tinyPiles(long digits, int count) {
    long[] piles = new long[count];
    for (int i = 0; i < count; i++, digits /= TINY_SIZES) {
      piles[i] = bounds.minSize() + digits % TINY_SIZES;
    }
    return piles;
  }

  private Stream<Case> cases(Case position, Stream<long[]> proposals) {
    return proposals
        .filter(piles -> Arrays.stream(piles).allMatch(pile -> isAllowed(pile, position)))
        .map(piles -> solved(position, position.listedParams(), piles))
        .filter(Objects::nonNull);
  }

  /** A pile that came with the case is allowed, even if --min-size lies above it. */
  private boolean isAllowed(long pile, Case position) {
    return pile <= bounds.maxSize()
        && (pile >= bounds.minSize() || Arrays.stream(position.piles()).anyMatch(p -> p == pile));
  }

  private @Nullable Case solved(Case position, @Nullable String params, long[] piles) {
    try {
      String variant = position.variant();
      Label label = Label.of(rulebook.find(variant, params), piles, 0);
      return Case.of(label, rulebook.paramsAsListed(variant, params));
    } catch (Rejection notAPosition) {
      return null;
    }
  }

  /** Changes every pile, but takes none below the least size, or further below it. */
  private long[] each(long[] piles, LongUnaryOperator change) {
    return Arrays.stream(piles)
        .map(pile -> Math.max(change.applyAsLong(pile), Math.min(pile, bounds.minSize())))
        .toArray();
  }

  /** Every small size for each pile, since halving steps can miss a fault that has a period. */
  private Stream<long[]> swept(long[] piles) {
    return indexes(piles)
        .flatMap(
            i ->
                LongStream.range(bounds.minSize(), piles[i])
                    .limit(SWEPT_SIZES)
                    .mapToObj(size -> with(piles, i, size)));
  }

  /** Equal piles go down together, so that they stay equal. */
  private Stream<long[]> lowered(long[] piles, long size) {
    return below(size, bounds.minSize())
        .map(lower -> each(piles, pile -> pile == size ? lower : pile));
  }

  /** A few of the least values, then ever smaller steps down from the value. */
  private static Stream<Long> below(long value, long least) {
    Stream<Long> smallest = LongStream.range(least, value).limit(TINY_SIZES).boxed();
    return Stream.concat(smallest, halvings(value - least).map(step -> value - step));
  }

  private static Stream<Long> halvings(long most) {
    return Stream.iterate(most, step -> step > 0, step -> step / 2);
  }

  private static Stream<Integer> indexes(long[] values) {
    return IntStream.range(0, Math.min(values.length, SHORT)).boxed();
  }

  private static Stream<int[]> pairs(long[] piles) {
    return indexes(piles).flatMap(j -> IntStream.range(0, j).mapToObj(i -> new int[] {i, j}));
  }

  /** Leaves out a run of this length: at the end, and at up to a few dozen even steps. */
  private static Stream<long[]> withoutRuns(long[] values, int length) {
    int last = values.length - length;
    IntStream starts = IntStream.iterate(0, from -> from < last, from -> from + length);
    return IntStream.concat(IntStream.of(last), starts.limit(3 * SHORT))
        .mapToObj(from -> without(values, from, length));
  }

  private static long[] without(long[] values, int from, int length) {
    long[] rest = Arrays.copyOf(values, values.length - length);
    System.arraycopy(values, from + length, rest, from, rest.length - from);
    return rest;
  }

  private static long[] with(long[] values, int index, long value) {
    long[] changed = values.clone();
    changed[index] = value;
    return changed;
  }

  private static long[] merged(long[] piles, int kept, int dropped) {
    return without(with(piles, kept, piles[kept] ^ piles[dropped]), dropped, 1);
  }

  private static long[] folded(long[] piles, int count) {
    long[] folded = new long[count];
    for (int i = 0; i < piles.length; i++) {
      folded[i % count] ^= piles[i];
    }
    return folded;
  }

  @SafeVarargs
  private static <T> Stream<T> concat(Stream<T>... parts) {
    return Arrays.stream(parts).reduce(Stream.empty(), Stream::concat);
  }
}
