package dev.nimsum.solve;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Move;
import dev.nimsum.solve.board.BoardGraph;
import dev.nimsum.solve.search.GameGraph;
import dev.nimsum.solve.search.NumberGraph;
import dev.nimsum.solve.search.PositionSet;
import dev.nimsum.solve.search.Search;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Solves any {@link dev.nimsum.rules.PartRules} by searching its parts. */
class PartSearch extends SumSolver {
  /** The numbers of the moves that wait to be tried. Any further ones are listed again. */
  private static final int WAITING_NUMBERS = 1 << 21;

  private static final int LONG_LIST = 1 << 16;

  PartSearch(GameSpec spec) {
    super(spec);
  }

  private Search search() {
    return search(Search.Question.GRUNDY, this::graphs);
  }

  Supplier<GameGraph> graphs() {
    return rules() instanceof BoardRules boards
        ? BoardGraph.source(boards)
        : () -> new NumberGraph(rules()::listParts, parts());
  }

  @Override
  protected long partValue(long[] numbers, int from, int to) {
    return search().value(numbers, from, to);
  }

  boolean partHas(long[] numbers, int from, int to, int value) {
    return search().has(numbers, from, to, value);
  }

  @Override
  public long winValue(long[] piles, int from, int to) {
    return has(piles, from, to, 0) ? 0 : 1;
  }

  /** Solves all parts but the largest, of which it asks just one value. */
  private boolean has(long[] numbers, int from, int to, long value) {
    int length = parts().lengthIn(to - from);
    if (parts().countIn(to - from) == 0) {
      return value == 0;
    }
    long rest = value;
    int largest = from;
    for (int at = from + length; at < to; at += length) {
      int smaller = at;
      if (NumberGraph.sizeOf(numbers, at, at + length)
          > NumberGraph.sizeOf(numbers, largest, largest + length)) {
        smaller = largest;
        largest = at;
      }
      rest ^= partValue(numbers, smaller, smaller + length);
    }
    return partHas(numbers, largest, largest + length, (int) rest);
  }

  /** Tries the moves in their order, so that the first one needs no look at the later ones. */
  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    long[] position = Arrays.copyOfRange(piles, from, to);
    int count = parts().countIn(position.length);
    long total = count == 1 ? 0 : value(position);
    for (int index = 0; index < count && !out.truncated(); index++) {
      long target = count == 1 ? 0 : total ^ value(parts().get(position, index));
      Move tried = null;
      for (boolean isLeft = true; isLeft && !out.truncated(); ) {
        NavigableMap<Move, long[]> next = candidates(position, index, (int) target, tried);
        isLeft = next.size() == mostWaiting(position);
        for (Map.Entry<Move, long[]> each : next.entrySet()) {
          tried = each.getKey();
          if (!out.truncated() && has(each.getValue(), 0, each.getValue().length, target)) {
            out.add(tried, rules().style().takeOf(position, tried));
          }
        }
      }
    }
  }

  private static int mostWaiting(long[] position) {
    return 1 + WAITING_NUMBERS / (position.length + 16);
  }

  /**
   * The first moves of a part after the one tried that may leave it a value, and what they leave.
   */
  private NavigableMap<Move, long[]> candidates(
      long[] position, int index, int value, @Nullable Move tried) {
    NavigableMap<Move, long[]> moves = new TreeMap<>();
    PositionSet left = new PositionSet(spec().limits().maxPositions());
    int[] listed = {0};
    rules()
        .listMoves(
            position,
            index,
            (option, count) -> mayHave(option, count, value),
            (move, option) -> {
              // A list that does not end meets the limit on positions.
              for (int i = 0; listed[0] == LONG_LIST && i < parts().countIn(option.length); i++) {
                left.add(parts().get(option, i));
              }
              listed[0] = Math.min(listed[0] + 1, LONG_LIST);
              if (tried == null || move.compareTo(tried) > 0) {
                moves.put(move, option);
              }
              if (moves.size() > mostWaiting(position)) {
                moves.pollLastEntry();
              }
            });
    return moves;
  }

  /** False if what is known without a search says that these parts do not have the value. */
  boolean mayHave(long[] numbers, int count, int value) {
    return search().mayHave(numbers, 0, count, value);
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
