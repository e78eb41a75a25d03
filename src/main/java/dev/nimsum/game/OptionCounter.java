package dev.nimsum.game;

import dev.nimsum.game.search.PositionTable;
import dev.nimsum.game.search.Room;
import java.util.function.IntToLongFunction;

/** Counts moves, and a range of them by arithmetic. */
final class OptionCounter extends PositionOptions {
  private long count;

  private OptionCounter(long[] piles, int index) {
    super(piles, index);
  }

  /** For a game that gives no move twice. */
  static long count(Game game, long[] piles) {
    long total = 0;
    for (int index = 0; index < game.places(piles); index++) {
      OptionCounter options = new OptionCounter(piles, index);
      game.listOptions(piles, index, options);
      total = Counts.add(total, options.count);
    }
    return total;
  }

  /** For any game whose moves each replace one pile, or are written as positions. */
  static long countDistinct(Game game, long[] piles, int maxPositions) {
    long total = 0;
    for (int index = 0; index < game.places(piles); index++) {
      PositionTable seen = new PositionTable(maxPositions);
      try (Room room = new Room()) {
        game.listOptions(
            piles,
            index,
            new PositionOptions(piles, index) {
              @Override
              public void add(Move move) {
                long[] key = move.key();
                int unused = seen.find(key, 0, key.length);
                room.claimFor(seen);
              }
            });
      }
      total += seen.size();
    }
    return total;
  }

  @Override
  public void add(Move move) {
    count = Counts.add(count, 1);
  }

  @Override
  public void leaveAny(long least, long most) {
    count = Counts.add(count, most < Math.max(least, 0) ? 0 : most - Math.max(least, 0) + 1);
  }

  @Override
  public void leaveAnyOf(int sizes, IntToLongFunction size) {
    count = Counts.add(count, sizes);
  }

  @Override
  public void splitAny(long stones) {
    count = Counts.add(count, Math.max(0, stones / 2));
  }
}
