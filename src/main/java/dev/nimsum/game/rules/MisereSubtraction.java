package dev.nimsum.game.rules;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.Game;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.SumKind;
import dev.nimsum.game.TableGame;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import dev.nimsum.theory.Values;
import java.util.Arrays;
import java.util.List;

/** A subtraction game in which who cannot move wins. Sums have no general rule, so: one pile. */
public final class MisereSubtraction extends Game {
  private static final long serialVersionUID = 1;

  private final MoveSet set;
  private final GrundyTable table;

  public MisereSubtraction(String params, MoveSet set, int maxTable) {
    super("misere-subtraction", params);
    this.set = set;
    table = new GrundyTable(new SubtractionSieve(set, true), maxTable);
  }

  @Override
  public TakeSet takeSet() {
    return TakeSet.of(set);
  }

  @Override
  public SumKind sumKind() {
    return SumKind.ALONE;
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
    return TableGame.reach(this, table, pile).get(pile);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to; i++) {
      Values values = TableGame.reach(this, table, piles[i]);
      Subtraction.addTakes(set, values, 0, i - from, piles[i], out);
    }
  }

  @Override
  protected boolean isLegal(long[] piles, Move move) {
    return Subtraction.contains(set, move.take(piles));
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = evaluate(piles);
    String finding;
    if (value == 0) {
      finding = "There is a move, and every move leaves a winning pile.";
    } else if (winningMoves(piles, 1).size() == 0) {
      finding = "There is no move.";
    } else {
      finding = "Some move leaves a losing pile.";
    }
    return List.of(
        "Working up from pile 0: a pile wins if it has no move, or a move to a losing pile.",
        finding,
        Explanations.verdict(value));
  }

  @Override
  public int mostPiles() {
    return 1;
  }
}
