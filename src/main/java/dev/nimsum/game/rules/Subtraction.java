package dev.nimsum.game.rules;

import dev.nimsum.game.MoveList;
import dev.nimsum.game.TableGame;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import dev.nimsum.theory.Values;
import java.util.Arrays;

/** Take from one pile a number of stones that is in a given set. */
public final class Subtraction extends TableGame {
  private static final long serialVersionUID = 1;

  private final MoveSet set;

  public Subtraction(String params, MoveSet set, int maxTable) {
    super("subtraction", params, new GrundyTable(new SubtractionSieve(set, false), maxTable));
    this.set = set;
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

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    addTakes(set, valuesTo(pile), target, index, pile, out);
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

  @Override
  protected boolean allows(long pile, long[] parts) {
    return contains(set, taken(pile, parts));
  }

  static boolean contains(MoveSet set, long take) {
    return take > 0
        && take == (int) take
        && Arrays.binarySearch(members(set, take), (int) take) >= 0;
  }

  /** Only a finite set, which ignores the bound, has answers for piles past the largest table. */
  private static int[] members(MoveSet set, long bound) {
    return set.upTo((int) Math.min(bound, GrundyTable.LARGEST_LIMIT));
  }
}
