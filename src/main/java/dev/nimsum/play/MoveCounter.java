package dev.nimsum.play;

import dev.nimsum.rules.Move;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.search.PositionSet;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Counts legal moves, each once. */
final class MoveCounter {
  private MoveCounter() {}

  static long count(GameSpec spec, long[] piles, int from, int to) {
    long count = spec.rules().countMoves(piles, from, to);
    return count >= 0 ? count : countDistinct(spec, Arrays.copyOfRange(piles, from, to));
  }

  private static long countDistinct(GameSpec spec, long[] piles) {
    Ruleset rules = spec.rules();
    long total = 0;
    for (int at = rules.nextPlace(piles, 0); at >= 0; at = rules.nextPlace(piles, at + 1)) {
      int index = at;
      total +=
          PositionSet.count(
              spec.limits().maxPositions(),
              out -> PositionOptions.forEachAt(rules, piles, index, move -> out.accept(key(move))));
    }
    return total;
  }

  /** As few numbers as tell it from the other moves of its part. No other move has a part of 0. */
  private static long[] key(Move move) {
    long[] after = move.after();
    return after == null
        ? move.parts()
        : LongStream.concat(LongStream.of(0), Arrays.stream(after)).toArray();
  }
}
