package dev.nimsum.solve;

import dev.nimsum.solve.search.Search;
import java.util.List;

/** Solves any {@link PartRules} by searching each part for its Grundy value. */
class PartSearch extends SumSolver {
  PartSearch(GameSpec spec) {
    super(spec);
  }

  final Search search() {
    return search(Search.Question.GRUNDY, parts(), rules()::listParts);
  }

  @Override
  protected long partValue(long[] numbers, int from, int to) {
    return search().value(numbers, from, to);
  }

  @Override
  public List<String> explain(long[] piles) {
    if (!parts().isWhole()) {
      return super.explain(piles);
    }
    long value = value(piles);
    return List.of(
        "A search gives each position the least value that none of its moves leads to; this one has "
            + value
            + ".",
        Explanations.verdict(value));
  }

  /** Single numbers are soon in a table. */
  @Override
  public long usualLargestPile() {
    return parts().areNumbers() ? super.usualLargestPile() : LARGEST_SEARCHED;
  }
}
