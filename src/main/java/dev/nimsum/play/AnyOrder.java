package dev.nimsum.play;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares positions as the game does, to which the order of piles, parts or boards may not matter.
 */
public final class AnyOrder {
  private AnyOrder() {}

  public static boolean isSame(Ruleset rules, long[] one, long[] other) {
    if (rules instanceof BoardRules game) {
      return one.length == other.length && boards(game, one).equals(boards(game, other));
    }
    // The sum is quick to compare, and a list of another length may have no whole parts to sort.
    return LongStream.of(one).sum() == LongStream.of(other).sum()
        && (one.length == other.length || rules.form().ignoresPadding())
        && Arrays.equals(normalized(rules, one), normalized(rules, other));
  }

  /** Nobody can know which of several dead characters the rules write, so all count as one. */
  private static List<String> boards(BoardRules rules, long[] position) {
    String text = Boards.text(position);
    String dead = rules.dead();
    for (int i = 1; i < dead.length(); i++) {
      text = text.replace(dead.charAt(i), dead.charAt(0));
    }
    return Stream.of(text.split("\\" + Boards.NEXT_BOARD, -1)).sorted().toList();
  }

  private static long[] normalized(Ruleset rules, long[] piles) {
    long[] copy = piles.clone();
    return Arrays.copyOf(copy, rules.form().normalize(copy, copy.length));
  }

  /** The sizes that are left, ascending, if each of the {@code others} cancels one pile. */
  public static long[] without(long[] piles, long[] others) {
    long[] cancelling = LongStream.of(others).sorted().toArray();
    LongStream.Builder left = LongStream.builder();
    int next = 0;
    for (long pile : LongStream.of(piles).sorted().toArray()) {
      while (next < cancelling.length && cancelling[next] < pile) {
        next++;
      }
      if (next < cancelling.length && cancelling[next] == pile) {
        next++;
      } else {
        left.add(pile);
      }
    }
    return left.build().toArray();
  }

  /** A legal move to a position that is the same as this one, or null if there is none. */
  static @Nullable Move moveTo(Ruleset rules, long[] piles, long[] after) {
    if (rules.style().writesPositions()) {
      List<Move> found = new ArrayList<>();
      PositionOptions.forEach(
          rules,
          piles,
          move -> {
            if (found.isEmpty() && isSame(rules, rules.play(piles, move), after)) {
              found.add(move);
            }
          });
      return found.isEmpty() ? null : found.get(0);
    }
    Move move = rules.form().ignoresOrder() ? exchanging(rules, piles, after) : null;
    return move != null
            && move.size() > 0
            && rules.allows(piles, move)
            && isSame(rules, rules.play(piles, move), after)
        ? move
        : null;
  }

  /**
   * Puts the new sizes in the place of those that are gone: all of them for one pile, or else the
   * largest for the largest, and so on down.
   */
  private static @Nullable Move exchanging(Ruleset rules, long[] piles, long[] after) {
    long least = rules.form().ignoresPadding() ? 1 : 0;
    long[] gone = LongStream.of(without(piles, after)).filter(size -> size >= least).toArray();
    long[] added = LongStream.of(without(after, piles)).filter(size -> size >= least).toArray();
    if (gone.length == 0 || (gone.length > 1 && added.length > gone.length)) {
      return null;
    }
    int[] bySize =
        IntStream.range(0, piles.length)
            .boxed()
            .sorted(Comparator.comparingLong(index -> piles[index]))
            .mapToInt(Integer::intValue)
            .toArray();
    long[] changed = piles.clone();
    for (int at = 0, rank = 0; rank < gone.length; at++) {
      if (piles[bySize[at]] == gone[rank]) {
        if (gone.length == 1) {
          return Move.replacing(bySize[at], added);
        }
        int partner = rank++ - (gone.length - added.length);
        changed[bySize[at]] = partner < 0 ? 0 : added[partner];
      }
    }
    return Move.between(piles, changed);
  }
}
