package dev.nimsum.game.rules;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import dev.nimsum.game.Limits;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.Sampler;
import dev.nimsum.game.SumKind;
import dev.nimsum.game.TakeSet;
import dev.nimsum.game.search.Search;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.MoveSet;
import dev.nimsum.theory.SubtractionSieve;
import java.util.Arrays;
import java.util.List;

/**
 * A subtraction game in which who cannot move wins. A table answers one pile, and a search several.
 */
public final class MisereSubtraction extends Game implements Sampler {
  private final MoveSet set;
  private final GrundyTable table;
  private final int maxPositions;
  private final int maxTable;

  public MisereSubtraction(String params, MoveSet set, Limits limits) {
    super("misere-subtraction", params, SumKind.ALONE, PositionForm.PILES);
    maxPositions = limits.maxPositions();
    maxTable = limits.maxTable();
    this.set = set;
    table = new GrundyTable(new SubtractionSieve(set, true), limits.maxTable());
  }

  @Override
  public boolean isMisere() {
    return true;
  }

  @Override
  public long mostPiles(long fewest) {
    return fewest <= 1 ? 1 : Long.MAX_VALUE;
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    if (set.largest() == 0 && piles[index] > Math.max(maxPositions, maxTable)) {
      throw new Rejection(
          Reason.SEARCH_LIMIT,
          "pile %s is too large for a search of %s; raise --max-positions, or take smaller piles"
              .formatted(piles[index], this));
    }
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
        return search(Search.Question.WINNER, Arrays.copyOfRange(piles, from, to), maxPositions);
      }
      pile |= piles[i];
    }
    return table.covering(pile, this).get(pile);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    if (Arrays.stream(piles, from, to).filter(pile -> pile > 0).count() > 1) {
      super.addWinningMoves(piles, from, to, value, out);
      return;
    }
    for (int i = from; i < to; i++) {
      Subtraction.addTakes(set, table.covering(piles[i], this), 0, i - from, piles[i], out);
    }
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = evaluate(piles);
    String finding;
    if (value == 0) {
      finding = "There is a move, and every move leaves a winning position.";
    } else if (Label.of(this, piles, 1).moves().size() == 0) {
      finding = "There is no move.";
    } else {
      finding = "Some move leaves a losing position.";
    }
    return List.of(
        "A position wins if it has no move, or a move to a position that loses.",
        finding,
        Explanations.verdict(value));
  }
}
