package dev.nimsum.play;

import dev.nimsum.rules.Move;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.search.PositionTable;
import dev.nimsum.solve.search.Room;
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
      PositionTable seen = new PositionTable(spec.limits().maxPositions());
      try (Room room = new Room()) {
        PositionOptions.forEachAt(
            rules,
            piles,
            at,
            move -> {
              long[] key = key(move);
              int unused = seen.find(key, 0, key.length);
              room.claimFor(seen);
            });
      }
      total += seen.size();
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
