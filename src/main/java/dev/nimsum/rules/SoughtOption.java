package dev.nimsum.rules;

import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;

/** Looks for one move, and tries of each range only the size that this move names. */
public final class SoughtOption extends PositionOptions {
  private final Move sought;
  private boolean isFound;

  private SoughtOption(long[] piles, int index, Move sought) {
    super(piles, index);
    this.sought = sought;
  }

  public static boolean isAt(Ruleset rules, long[] piles, int index, Move move) {
    SoughtOption options = new SoughtOption(piles, index, move);
    rules.listOptions(piles, index, options);
    return options.isFound;
  }

  @Override
  public void add(Move move) {
    isFound |= move.compareTo(sought) == 0;
  }

  @Override
  public void eachSize(int part, long least, long most, LongConsumer action) {
    if (sought.part(part) >= least && sought.part(part) <= most) {
      action.accept(sought.part(part));
    }
  }

  @Override
  public void leaveAnyOf(int count, IntToLongFunction size) {
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (size.applyAsLong(middle) < sought.part(0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    if (count > 0) {
      leave(size.applyAsLong(low));
    }
  }
}
