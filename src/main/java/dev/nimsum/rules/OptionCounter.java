package dev.nimsum.rules;

import java.util.function.IntToLongFunction;

/** Counts moves, and a range of them by arithmetic. */
final class OptionCounter extends PositionOptions {
  private long count;

  private OptionCounter(long[] piles, int index) {
    super(piles, index);
  }

  /** For a game that gives no move twice. */
  static long count(Ruleset rules, long[] piles) {
    long total = 0;
    for (int at = rules.nextPlace(piles, 0); at >= 0; at = rules.nextPlace(piles, at + 1)) {
      OptionCounter options = new OptionCounter(piles, at);
      rules.listOptions(piles, at, options);
      total = Counts.add(total, options.count);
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
