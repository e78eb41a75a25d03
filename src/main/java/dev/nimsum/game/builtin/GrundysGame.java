package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.TableSolver;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;
import java.util.Arrays;

/** Split a pile into two unequal non-empty piles. No period is known. */
public final class GrundysGame extends PileRules {
  public static final Variant VARIANT =
      Variant.plain(
              "grundy",
              "split a pile into two unequal non-empty piles",
              Variant.TABLE,
              new GrundysGame(),
              Table::new)
          .alsoCalled("grundy's game");

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.eachSize(0, 1, (pile - 1) / 2, smaller -> out.leave(smaller, pile - smaller));
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    return Arrays.stream(piles, from, to).map(pile -> (pile - 1) / 2).sum();
  }

  private static final class Table extends TableSolver {
    Table(GameSpec spec) {
      super(spec, TakeAndBreak.grundysGame());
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
}
