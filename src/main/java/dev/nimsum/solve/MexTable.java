package dev.nimsum.solve;

import dev.nimsum.error.Rejection;
import dev.nimsum.solve.search.GameGraph;
import dev.nimsum.solve.search.NumberGraph;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Values;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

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
  Supplier<GameGraph> graphs() {
    return () ->
        new NumberGraph(rules()::listParts, parts(), pile -> stored(table.current(), pile));
  }

  @Override
  protected long partValue(long[] numbers, int from, int to) {
    return fromTableOr(numbers[from], () -> super.partValue(numbers, from, to));
  }

  @Override
  boolean partHas(long[] numbers, int from, int to, int value) {
    return fromTableOr(numbers[from], () -> super.partHas(numbers, from, to, value) ? value : -1)
        == value;
  }

  @Override
  boolean mayHave(long[] numbers, int count, int value) {
    Values values = table.current();
    int total = 0;
    int anyUnknown = 0;
    for (int i = 0; i < count; i++) {
      total ^= stored(values, numbers[i]);
      anyUnknown |= stored(values, numbers[i]);
    }
    return anyUnknown < 0 ? super.mayHave(numbers, count, value) : total == value;
  }

  /** Where the table has every pile, the exact value is the quickest. */
  @Override
  public long winValue(long[] piles, int from, int to) {
    long largest = 0;
    for (int i = from; i < to; i++) {
      largest = Math.max(largest, piles[i]);
    }
    return largest < table.current().size()
        ? value(piles, from, to)
        : super.winValue(piles, from, to);
  }

  private long fromTableOr(long pile, LongSupplier search) {
    int stored = stored(valuesAfterDemandFor(pile), pile);
    if (stored >= 0) {
      return stored;
    }
    try {
      return search.getAsLong();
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
