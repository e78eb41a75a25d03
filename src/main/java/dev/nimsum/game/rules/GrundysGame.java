package dev.nimsum.game.rules;

import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.TableGame;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;
import java.util.Arrays;

/** Split a pile into two unequal non-empty piles. No period is known. */
public final class GrundysGame extends TableGame {
  public GrundysGame(int maxTable) {
    super("grundy", null, TakeAndBreak.grundysGame(), maxTable);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.eachSize(0, 1, (pile - 1) / 2, smaller -> out.leave(smaller, pile - smaller));
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    return Arrays.stream(piles, from, to).map(pile -> (pile - 1) / 2).sum();
  }

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    Values values = valuesTo(pile);
    for (int part = 1; part < pile - part; part++) {
      if ((values.get(part) ^ values.get(pile - part)) == target
          && !out.addSplit(index, part, pile - part)) {
        return;
      }
    }
  }
}
