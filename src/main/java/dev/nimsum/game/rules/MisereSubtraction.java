package dev.nimsum.game.rules;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.SumKind;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import java.util.Arrays;
import java.util.List;

/** A subtraction game in which who cannot move wins. Sums have no general rule, so: one pile. */
public final class MisereSubtraction extends Game {
  private final MoveSet set;
  private final GrundyTable table;

  public MisereSubtraction(String params, MoveSet set, int maxTable) {
    super("misere-subtraction", params, SumKind.ALONE, PositionForm.PILES.withLength(0, 1));
    this.set = set;
    table = new GrundyTable(new SubtractionSieve(set, true), maxTable);
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    Subtraction.listTakes(set, piles[index], out);
  }

  @Override
  public TakeSet takeSet() {
    return TakeSet.of(set);
  }

  @Override
  public GrundyTable table() {
    return table;
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    long pile = 0;
    for (int i = from; i < to; i++) {
      if (pile > 0 && piles[i] > 0) {
        throw new Rejection(
            Reason.WRONG_PILE_COUNT,
            Rejection.quote(toString())
                + " takes one non-empty pile, but got "
                + Arrays.stream(piles, from, to).filter(each -> each > 0).count()
                + "; several are solved only for a set 1..k");
      }
      pile |= piles[i];
    }
    return table.covering(pile, this).get(pile);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to; i++) {
      Subtraction.addTakes(set, table.covering(piles[i], this), 0, i - from, piles[i], out);
    }
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = evaluate(piles);
    String finding;
    if (value == 0) {
      finding = "There is a move, and every move leaves a winning pile.";
    } else if (Label.of(this, piles, 1).moves().size() == 0) {
      finding = "There is no move.";
    } else {
      finding = "Some move leaves a losing pile.";
    }
    return List.of(
        "Working up from pile 0: a pile wins if it has no move, or a move to a losing pile.",
        finding,
        Explanations.verdict(value));
  }
}
