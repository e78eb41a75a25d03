package dev.nimsum.play;

import dev.nimsum.rules.Move;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.rules.SoughtOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the legal move that somebody means, however they have written it. */
final class MoveFinder {
  private MoveFinder() {}

  /** The move as the game itself writes it, or null if the rules do not allow it. */
  static @Nullable Move find(Ruleset rules, long[] piles, Move written) {
    long[] after = written.after();
    if (rules.form().isBoards()) {
      return after == null ? null : AnyOrder.moveTo(rules, piles, after);
    }
    if (after != null) {
      return leadingTo(rules, piles, after);
    }
    List<Move> changes = written.changes();
    if (changes.stream().anyMatch(change -> change.index() >= piles.length)) {
      return null;
    }
    Move made =
        Move.joining(changes.stream().filter(each -> each.left() != piles[each.index()]).toList());
    if (made.size() == 0) {
      return null;
    }
    if (rules.allows(piles, made)) {
      return made;
    }
    return rules.style().writesPositions() ? leadingTo(rules, piles, made.applyTo(piles)) : null;
  }

  private static @Nullable Move leadingTo(Ruleset rules, long[] piles, long[] after) {
    Move whole = Move.to(after);
    for (int at = rules.style().writesPositions() ? rules.nextPlace(piles, 0) : -1;
        at >= 0;
        at = rules.nextPlace(piles, at + 1)) {
      if (SoughtOption.isAt(rules, piles, at, whole)) {
        return whole;
      }
    }
    // In Fibonacci Nim a log may leave out the second number, which follows from the move.
    boolean isShort = rules.form().mostPiles() == 2 && after.length == rules.form().fewestPiles();
    for (Move move : changesInPlace(isShort ? Arrays.copyOf(piles, after.length) : piles, after)) {
      if (rules.allows(piles, move) && startsWith(rules.play(piles, move), after)) {
        return move;
      }
    }
    return AnyOrder.moveTo(rules, piles, after);
  }

  private static boolean startsWith(long[] played, long[] after) {
    return played.length >= after.length
        && Arrays.equals(played, 0, after.length, after, 0, after.length);
  }

  /** A move may change more piles than it names, and then names the first or the last. */
  private static List<Move> changesInPlace(long[] piles, long[] after) {
    int[] changed =
        IntStream.range(0, Math.min(piles.length, after.length))
            .filter(i -> piles[i] != after[i])
            .toArray();
    if (changed.length == 0 || after.length < piles.length || after.length > piles.length + 1) {
      return List.of();
    }
    int last = changed[changed.length - 1];
    return Stream.of(
            Move.between(piles, after),
            Move.replacing(changed[0], after[changed[0]]),
            Move.replacing(last, after[last]))
        .toList();
  }
}
