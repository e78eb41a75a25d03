package dev.nimsum.rules;

import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/**
 * Keeps the first few moves in their order, each once. A range is left as soon as it is past them.
 */
public final class FirstOptions extends PositionOptions {
  private final int most;
  private final Predicate<Move> wanted;
  private final NavigableSet<Move> found = new TreeSet<>();
  private boolean isPast;

  private FirstOptions(long[] piles, int index, int most, Predicate<Move> wanted) {
    super(piles, index);
    this.most = most;
    this.wanted = wanted;
  }

  /** Up to {@code most} of the wanted moves that start at one pile. */
  public static SortedSet<Move> of(
      Ruleset rules, long[] piles, int index, int most, Predicate<Move> wanted) {
    FirstOptions options = new FirstOptions(piles, index, most, wanted);
    rules.listOptions(piles, index, options);
    return options.found;
  }

  @Override
  public void add(Move move) {
    isPast = found.size() == most && move.compareTo(found.last()) > 0;
    if (!isPast && wanted.test(move) && found.add(move) && found.size() > most) {
      found.pollLast();
    }
  }

  @Override
  public void eachSize(int part, long least, long most, LongConsumer action) {
    isPast = false;
    for (long size = least; size <= most && !isPast; size++) {
      action.accept(size);
    }
  }
}
