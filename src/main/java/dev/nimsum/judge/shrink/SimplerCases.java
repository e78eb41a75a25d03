package dev.nimsum.judge.shrink;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.catalog.VariantTemplate;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Range;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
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
    Stream<long[]> removals =
        Stream.concat(halvings(spare), Stream.of(2L, 3L, 4L).filter(part -> part <= spare))
            .flatMap(cut -> withoutRuns(piles, cut.intValue()));
    Stream<long[]> merges =
        halvings(Math.min(spare, piles.length - 1))
            .map(cut -> folded(piles, piles.length - cut.intValue()));
    Stream<long[]> pairs =
        spare < 1 ? Stream.empty() : pairs(piles).map(pair -> merged(piles, pair[0], pair[1]));
    return cases(position, concat(removals, merges, pairs));
  }

  Stream<Case> withSmallerPiles(Case position) {
    long[] piles = position.piles();
    int bits = Long.SIZE - Long.numberOfLeadingZeros(position.size());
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

  /** See {@link dev.nimsum.protocol.Capacity#tellsWidth}. */
  Stream<Case> withSimplerBoards(Case position, boolean tellsWidth) {
    Iterator<long[]> proposals =
        new SimplerBoards(position, bounds.boards(), tellsWidth)
            .proposals(position.game(rulebook).rules())
            .iterator();
    // A stream of streams would solve many of them before it gave the first.
    return StreamSupport.stream(
            Spliterators.spliteratorUnknownSize(proposals, Spliterator.ORDERED), false)
        .map(
            boards ->
                solved(position.variant(), position.listedParams(), boards, position.columns()))
        .filter(Objects::nonNull);
  }

  Stream<Case> withSmallerSet(Case position) {
    long[] set = bounds.anySet() && template(position) == null ? ListedSet.of(position) : null;
    if (set == null) {
      return Stream.empty();
    }
    return smaller("", set)
        .map(
            smaller ->
                solved(
                    position.variant(),
                    ListedSet.join(smaller, ","),
                    position.piles(),
                    position.columns()))
        .filter(Objects::nonNull);
  }

  /**
   * Lowers the numbers of a column or leaves some out, or scales the columns and the piles down
   * together.
   */
  Stream<Case> withSmallerColumns(Case position) {
    VariantTemplate template = template(position);
    Map<String, long[]> columns = new TreeMap<>(position.columns());
    // With no template the rules stay as they are, so a column that may stand for them must too.
    Predicate<String> mayChange = name -> template != null || param(name).isPresent();
    BiFunction<Map<String, long[]>, long[], @Nullable Case> solve =
        (changed, piles) ->
            template == null
                ? solved(position.variant(), position.listedParams(), piles, changed)
                : solved(template.fill(changed), null, piles, changed);
    Stream<Case> scaled =
        halvings(columns.isEmpty() || position.isBoards() ? 0 : Integer.SIZE)
            .map(
                bits -> {
                  Map<String, long[]> changed = new HashMap<>(columns);
                  changed.replaceAll(
                      (name, numbers) ->
                          numbers.length == 1 && mayChange.test(name)
                              ? new long[] {Math.max(numbers[0] >> bits, least(name, numbers))}
                              : numbers);
                  long[] piles = each(position.piles(), pile -> pile >> bits);
                  return Arrays.equals(piles, position.piles())
                      ? null
                      : solve.apply(changed, piles);
                });
    Stream<Case> one =
        columns.entrySet().stream()
            .filter(column -> mayChange.test(column.getKey()))
            .flatMap(
                column ->
                    smaller(column.getKey(), column.getValue())
                        .map(
                            numbers -> {
                              Map<String, long[]> changed = new HashMap<>(columns);
                              changed.put(column.getKey(), numbers);
                              return solve.apply(changed, position.piles());
                            }));
    return Stream.concat(scaled, one).filter(Objects::nonNull);
  }

  /** The one that gives the case its rules from its columns, if any does. */
  private @Nullable VariantTemplate template(Case position) {
    for (VariantTemplate template : bounds.variants()) {
      Case same =
          template.names().stream().anyMatch(position.columns()::containsKey)
              ? solved(template.fill(position.columns()), null, position.piles(), Map.of())
              : null;
      if (same != null && same.listsRulesAs(position)) {
        return template;
      }
    }
    return null;
  }

  private Optional<Param> param(String column) {
    return bounds.params().stream()
        .filter(param -> param.name().equalsIgnoreCase(column))
        .findFirst();
  }

  private long least(String column, long[] numbers) {
    return param(column)
        .map(param -> param.values().min())
        .orElse(Math.min(1, Arrays.stream(numbers).min().orElse(0)));
  }

  /** A set stays one, and keeps its order. */
  private Stream<long[]> smaller(String column, long[] numbers) {
    long fewest = param(column).map(Param::count).map(Range::min).orElse(1L);
    long[] ascending = Arrays.stream(numbers).sorted().distinct().toArray();
    return Stream.concat(
        halvings(numbers.length - fewest).flatMap(cut -> withoutRuns(numbers, cut.intValue())),
        indexes(ascending)
            .flatMap(
                i ->
                    below(ascending[i], least(column, numbers))
                        .filter(number -> Arrays.binarySearch(ascending, number) < 0)
                        .map(number -> inOrderOf(numbers, ascending, with(ascending, i, number)))));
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
        .map(piles -> legalized(position, piles))
        .filter(Objects::nonNull);
  }

  /** A pile that came with the case is allowed, even if the least size lies above it. */
  private boolean isAllowed(long pile, Case position) {
    return pile <= bounds.maxSize()
        && (pile >= bounds.minSize() || Arrays.stream(position.piles()).anyMatch(p -> p == pile));
  }

  /**
   * What the problem and the game make of a list may be no simpler than the case that it came from.
   */
  private @Nullable Case legalized(Case position, long[] piles) {
    long[] repaired = bounds.promises().repaired(position, piles, bounds);
    Case found = solved(position.variant(), position.listedParams(), repaired, position.columns());
    return found == null
            || Arrays.equals(found.piles(), piles)
            || (found.piles().length >= bounds.minPiles()
                && Case.SIMPLEST_FIRST.compare(found, position) < 0)
        ? found
        : null;
  }

  /** Rules of the user's may fail on a position that no row would have. */
  private @Nullable Case solved(
      String variant, @Nullable String params, long[] piles, Map<String, long[]> columns) {
    try {
      Game game = rulebook.find(variant, params);
      return Case.of(
          BatchOfOne.winnerOf(game, game.rules().legalize(piles)),
          rulebook.paramsAsListed(variant, params),
          columns);
    } catch (Rejection | UsageException notAPosition) {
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

  static Stream<Long> halvings(long most) {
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
  static <T> Stream<T> concat(Stream<T>... parts) {
    return Arrays.stream(parts).reduce(Stream.empty(), Stream::concat);
  }
}
