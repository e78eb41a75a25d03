package dev.nimsum.game;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.Search;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An additive game of which only the options are known. The search finds the value of a pile, until
 * there is demand enough for a table of all piles up to it.
 */
public abstract class PartGame extends AdditiveGame {
  /**
   * About how many piles can be put in a table for what one look-up or one move of a search costs.
   */
  private static final int TABLE_GAIN = 16;

  private static final int PILES_A_SAMPLED_ROW = 1000;

  private final GrundyTable table;
  private final Limits limits;

  /** Threads may race for it, which costs only time. */
  private transient long demand;

  protected PartGame(String variant, @Nullable String params, PositionForm form, Limits limits) {
    super(variant, params, form);
    this.limits = limits;
    table = new GrundyTable(new MexOfParts(this), limits.maxTable());
  }

  /** The rules: gives the parts that one move can leave of a pile. None is negative. */
  protected abstract void listParts(long pile, Rules.Sink out);

  @Override
  protected void listOptions(long pile, PileOptions out) {
    listParts(pile, (parts, count) -> out.leave(Arrays.copyOf(parts, count)));
  }

  @Override
  public @Nullable GrundyTable table() {
    return table;
  }

  /** Whether its table ends after a number of steps, as well as at a pile. */
  protected boolean capsSteps() {
    return false;
  }

  @Override
  public boolean wantsTable(long pile, long rows) {
    return pile / PILES_A_SAMPLED_ROW <= rows;
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    Values values = table.current();
    long total = 0;
    for (int i = from; i < to; i++) {
      int stored = stored(values, piles[i]);
      total ^= stored >= 0 ? stored : value(piles[i]);
    }
    return total;
  }

  private static int stored(Values values, long pile) {
    return pile < values.size() ? values.get(pile) : -1;
  }

  @Override
  public long value(long pile) {
    Values values = table.current();
    if (pile >= values.size() && pile <= limits.maxTable()) {
      demand++;
      listParts(pile, (parts, count) -> demand++);
      values = demand >= pile / TABLE_GAIN ? table.reaching(pile) : values;
    }
    int stored = stored(values, pile);
    try {
      return stored >= 0 ? stored : searchPart(pile, values);
    } catch (Rejection tooMany) {
      // A table may go further than a search.
      stored = stored(table.reaching(pile), pile);
      if (stored < 0) {
        throw tooMany;
      }
      return stored;
    }
  }

  private int searchPart(long pile, Values values) {
    Rules rules = (part, out) -> listParts(part[0], out);
    Search search =
        Search.ofThisThread(
            this,
            Search.Question.GRUNDY,
            question ->
                new Search.Task(toString(), rules, 1, question, false, limits.maxPositions()));
    search.consult(part -> stored(values, part));
    return search.value(new long[] {pile}, 0, 1);
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    return countDistinctMoves(piles, from, to, maxPositions);
  }

  @Override
  protected String explainValues() {
    return "The value g of a pile is the least that none of its moves leads to.";
  }
}
