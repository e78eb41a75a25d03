package dev.nimsum.game.rules;

import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.TableGame;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.BlockMex;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import dev.nimsum.theory.Values;

/** Take from one pile a number of stones that is in a given set. */
public final class Subtraction extends TableGame {
  private final MoveSet set;
  private final int maxTable;

  /** Threads may race for it, which costs only time. */
  private transient boolean wasEvaluated;

  public Subtraction(String params, MoveSet set, int maxTable) {
    super("subtraction", params, new SubtractionSieve(set, false), maxTable);
    this.set = set;
    this.maxTable = maxTable;
  }

  /** Where every row has a set of its own, a table would serve just one position. */
  @Override
  protected long evaluateWithoutTable(long largestPile, long[] piles, int from, int to) {
    if (wasEvaluated || largestPile > maxTable || !BlockMex.suits(set, largestPile)) {
      return -1;
    }
    wasEvaluated = true;
    return BlockMex.evaluate(set, (int) largestPile, piles, from, to);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    listTakes(set, pile, out);
  }

  static void listTakes(MoveSet set, long pile, PileOptions out) {
    int[] takes = members(set, pile);
    int count = MoveSet.countUpTo(takes, pile);
    out.leaveAnyOf(count, i -> pile - takes[count - 1 - i]);
  }

  @Override
  public TakeSet takeSet() {
    return TakeSet.of(set);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      Values values = valuesTo(piles[i]);
      addTakes(set, values, values.get(piles[i]) ^ value, i - from, piles[i], out);
    }
  }

  static void addTakes(
      MoveSet set, Values values, long target, int index, long pile, MoveList out) {
    int[] takes = members(set, pile);
    for (int i = MoveSet.countUpTo(takes, pile) - 1; i >= 0; i--) {
      long left = pile - takes[i];
      if (values.get(left) == target && !out.addTake(index, pile, left)) {
        return;
      }
    }
  }

  /** Only a finite set, which ignores the bound, has answers for piles past the largest table. */
  private static int[] members(MoveSet set, long bound) {
    return set.upTo((int) Math.min(bound, GrundyTable.LARGEST_LIMIT));
  }
}
