package dev.nimsum.solve;

import dev.nimsum.error.Rejection;
import dev.nimsum.solve.search.Search;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Values;

/**
 * Solves any {@link PartRules} whose parts are single numbers. The search finds the value of a
 * pile, until there is demand enough for a table of all piles up to it.
 */
final class MexTable extends PartSearch implements Tabled {
  /** About how many piles fit in a table for what one look-up or one move of a search costs. */
  private static final int TABLE_GAIN = 16;

  private static final int PILES_A_SAMPLED_ROW = 1000;

  private final GrundyTable table;

  /** Threads may race for it, which costs only time. */
  private transient long demand;

  MexTable(GameSpec spec) {
    super(spec);
    table = new GrundyTable(new MexOfParts(rules()), spec.limits().maxTable());
  }

  @Override
  public GrundyTable table() {
    return table;
  }

  @Override
  public boolean wantsTable(long pile, long rows) {
    return pile / PILES_A_SAMPLED_ROW <= rows;
  }

  @Override
  public long value(long[] piles, int from, int to) {
    Values values = table.current();
    long total = 0;
    for (int i = from; i < to; i++) {
      int stored = stored(values, piles[i]);
      total ^= stored >= 0 ? stored : partValue(piles, i, i + 1);
    }
    return total;
  }

  private static int stored(Values values, long pile) {
    return pile < values.size() ? values.get(pile) : -1;
  }

  @Override
  protected long partValue(long[] numbers, int from, int to) {
    long pile = numbers[from];
    Values values = valuesAfterDemandFor(pile);
    int stored = stored(values, pile);
    if (stored >= 0) {
      return stored;
    }
    try {
      Search search = search();
      search.consult(part -> stored(values, part));
      return search.value(numbers, from, to);
    } catch (Rejection tooMany) {
      // A table may go further than a search.
      stored = stored(table.reaching(pile), pile);
      if (stored < 0) {
        throw tooMany;
      }
      return stored;
    }
  }

  private Values valuesAfterDemandFor(long pile) {
    Values values = table.current();
    if (pile < values.size() || pile > spec().limits().maxTable()) {
      return values;
    }
    demand++;
    rules().listParts(new long[] {pile}, (parts, count) -> demand++);
    return demand >= pile / TABLE_GAIN ? table.reaching(pile) : values;
  }
}
