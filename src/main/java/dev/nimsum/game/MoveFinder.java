package dev.nimsum.game;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the legal move that somebody means, however they have written it. */
final class MoveFinder {
  private MoveFinder() {}

  /** The move as the game itself writes it, or null if the rules do not allow it. */
  static @Nullable Move find(Game game, long[] piles, Move written) {
    long[] after = written.after();
    if (after != null) {
      return leadingTo(game, piles, after);
    }
    Move made = written.lastPile() > piles.length ? null : written.withoutUnchanged(piles);
    if (made == null || made.size() == 0) {
      return null;
    }
    if (game.isLegal(piles, made)) {
      return made;
    }
    return game.writesPositions() ? leadingTo(game, piles, made.applyTo(piles)) : null;
  }

  private static @Nullable Move leadingTo(Game game, long[] piles, long[] after) {
    for (int index = 0; game.writesPositions() && index < game.places(piles); index++) {
      if (SoughtOption.isAt(game, piles, index, Move.to(after))) {
        return Move.to(after);
      }
    }
    // In Fibonacci Nim a log may leave out the second number, which follows from the move.
    boolean isShort = game.form().mostPiles() == 2 && after.length == game.form().fewestPiles();
    for (Move move : changesInPlace(isShort ? Arrays.copyOf(piles, after.length) : piles, after)) {
      if (game.isLegal(piles, move) && startsWith(game.play(piles, move), after)) {
        return move;
      }
    }
    return AnyOrder.moveTo(game, piles, after);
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
