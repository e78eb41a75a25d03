package dev.nimsum.solve;

import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import dev.nimsum.theory.Recurrence;
import dev.nimsum.theory.Values;

/** Looks up the values of piles in a table, which a {@link Recurrence} has a fast way to fill. */
public abstract class TableSolver extends PileSolver implements Tabled {
  private final GrundyTable table;

  protected TableSolver(GameSpec spec, Recurrence values) {
    super(spec);
    table = new GrundyTable(values, spec.limits().maxTable());
  }

  @Override
  public final GrundyTable table() {
    return table;
  }

  @Override
  protected final long pileValue(long pile) {
    return valuesTo(pile).get(pile);
  }

  @Override
  public final long value(long[] piles, int from, int to) {
    Values values = table.current();
    if (values.period() == null) {
      long largest = 0;
      for (int i = from; i < to; i++) {
        largest = Math.max(largest, piles[i]);
      }
      long direct = values.size() == 0 ? valueWithoutTable(largest, piles, from, to) : -1;
      if (direct >= 0) {
        return direct;
      }
      values = valuesTo(largest);
    }
    int total = 0;
    for (int i = from; i < to; i++) {
      total ^= values.get(piles[i]);
    }
    return total;
  }

  /** The value of a position while the table is empty, or -1 to have the table built. */
  protected long valueWithoutTable(long largestPile, long[] piles, int from, int to) {
    return -1;
  }

  protected final Values valuesTo(long pile) {
    return table.covering(pile, spec());
  }

  @Override
  protected final String explainValues() {
    String mex = "The value g of a pile is the least that none of its moves leads to";
    Period period = table.current().period();
    return period == null
        ? mex + "."
        : mex + "; from pile " + period.preperiod() + " on, g has period " + period.length() + ".";
  }
}
