package dev.nimsum.game.rules;

import dev.nimsum.game.MoveList;
import dev.nimsum.game.TableGame;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;

/** Split a pile into two unequal non-empty piles. No period is known. */
public final class GrundysGame extends TableGame {
  private static final long serialVersionUID = 1;

  public GrundysGame(int maxTable) {
    super("grundy", null, new GrundyTable(TakeAndBreak.grundysGame(), maxTable));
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

  @Override
  protected boolean allows(long pile, long[] parts) {
    return parts.length == 2 && parts[0] != parts[1] && parts[0] == pile - parts[1];
  }
}
