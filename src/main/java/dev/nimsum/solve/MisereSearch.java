package dev.nimsum.solve;

import java.util.Arrays;
import java.util.List;

/** Solves any game in misère play. There its piles have no values, so it is searched whole. */
public final class MisereSearch extends GameSolver {
  public static final String WHO_WINS =
      "A position wins if it has no move, or a move to a position that loses.";

  MisereSearch(GameSpec spec) {
    super(spec, SumKind.ALONE);
  }

  @Override
  public long value(long[] piles, int from, int to) {
    return searchWhole(Arrays.copyOfRange(piles, from, to));
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = value(piles);
    return List.of(
        WHO_WINS,
        value == 0
            ? "A search shows that there is a move, and that each leaves a winning position."
            : "A search shows that one of the two holds.",
        Explanations.verdict(value));
  }

  @Override
  public long usualLargestPile() {
    return LARGEST_SEARCHED;
  }

  @Override
  public int usualMostPiles() {
    return MOST_SEARCHED;
  }
}
