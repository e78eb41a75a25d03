package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import dev.nimsum.theory.Values;
import org.jspecify.annotations.Nullable;

/** An additive game whose values have no formula, and are looked up in a table. */
public abstract class TableGame extends AdditiveGame {
  private static final long serialVersionUID = 1;

  private final GrundyTable table;

  protected TableGame(String variant, @Nullable String params, GrundyTable table) {
    super(variant, params);
    this.table = table;
  }

  @Override
  public final GrundyTable table() {
    return table;
  }

  @Override
  public final long value(long pile) {
    return valuesTo(pile).get(pile);
  }

  @Override
  public final long evaluate(long[] piles, int from, int to) {
    Values values = table.current();
    if (values.period() == null) {
      long largest = 0;
      for (int i = from; i < to; i++) {
        largest = Math.max(largest, piles[i]);
      }
      values = valuesTo(largest);
    }
    int total = 0;
    for (int i = from; i < to; i++) {
      total ^= values.get(piles[i]);
    }
    return total;
  }

  protected final Values valuesTo(long pile) {
    return reach(this, table, pile);
  }

  /** Values that cover the pile, or the rejection of its row. */
  public static Values reach(Game game, GrundyTable table, long pile) {
    Values values = table.reaching(pile);
    if (!values.covers(pile)) {
      throw new Rejection(
          Reason.TABLE_LIMIT,
          "pile "
              + pile
              + " is past the table of "
              + Rejection.quote(game.toString())
              + ", which "
              + table.describeEnd(values, pile)
              + "; "
              + table.advise(pile));
    }
    return values;
  }

  @Override
  protected final String explainValues() {
    String mex = "The value g of a pile is the least that none of its moves leads to";
    Period period = period();
    return period == null
        ? mex + "."
        : mex + "; from pile " + period.preperiod() + " on, g has period " + period.length() + ".";
  }
}
