package dev.nimsum.judge.shrink;

import static dev.nimsum.judge.shrink.SimplerCases.concat;
import static dev.nimsum.judge.shrink.SimplerCases.halvings;

import dev.nimsum.error.UserError;
import dev.nimsum.protocol.Case;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Ruleset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Proposes positions that are simpler than the boards of one case, the boldest first. Each is
 * shorter, or as long with plainer cells, so that shrinking ends.
 */
final class SimplerBoards {
  /** Of one kind of proposal, since each is a copy of the position. */
  private static final int MOST = 32;

  private static final int TINY_SIDE = 4;
  private static final int PLAINEST_CELLS = 3;

  private final Case position;
  private final long[] text;
  private final List<char[][]> boards;
  private final String dead;
  private final SeenBoards seen;
  private final boolean tellsWidth;

  /** See {@link dev.nimsum.protocol.Capacity#tellsWidth}. */
  SimplerBoards(Case position, SeenBoards seen, boolean tellsWidth) {
    this.position = position;
    this.seen = seen;
    this.tellsWidth = tellsWidth;
    text = position.piles();
    boards = Boards.in(text);
    dead = Objects.requireNonNull(position.dead());
  }

  Stream<long[]> proposals(Ruleset rules) {
    return concat(fewerBoards(), smallerBoards(), plainerCells(), afterMoves(rules))
        .filter(other -> other.length > 0 && isSimpler(other) && isExpected(other));
  }

  private boolean isSimpler(long[] other) {
    return other.length == text.length ? weight(other) < weight(text) : other.length < text.length;
  }

  private boolean isExpected(long[] other) {
    List<char[][]> changed = Boards.in(other);
    // A column may be what tells the solver the width.
    boolean isShapeExpected =
        tellsWidth
            || (position.columns().isEmpty()
                ? seen.hasShapesOf(changed)
                : Arrays.equals(widths(changed), widths(boards)));
    return isShapeExpected
        && seen.hasCellsOf(other)
        && changed.stream().allMatch(board -> seen.hasTokensOf(board, dead));
  }

  private static int[] widths(List<char[][]> boards) {
    return boards.stream().mapToInt(board -> board[0].length).toArray();
  }

  private long weight(long[] cells) {
    return LongStream.of(cells).map(this::weight).sum();
  }

  /** A dead cell is the plainest, and then the usual sign for a free one. */
  private long weight(long cell) {
    return dead.indexOf((int) cell) >= 0 ? 0 : Character.MAX_VALUE + (cell == '.' ? 0 : cell);
  }

  private Stream<long[]> fewerBoards() {
    return halvings(boards.size() - 1)
        .flatMap(
            length ->
                starts(boards.size(), length.intValue())
                    .limit(MOST)
                    .mapToObj(
                        from -> {
                          List<char[][]> rest = new ArrayList<>(boards);
                          rest.subList(from, from + length.intValue()).clear();
                          return Boards.position(rest);
                        }));
  }

  /** All boards are cut alike too, since a layout may give them one size. */
  private Stream<long[]> smallerBoards() {
    return IntStream.range(0, Math.min(boards.size(), MOST))
        .boxed()
        .flatMap(
            index ->
                cuts(boards.get(index).length, boards.get(index)[0].length)
                    .flatMap(
                        cut ->
                            boards.size() > 1 && index == 0
                                ? Stream.of(cutting(any -> true, cut), cutting(i -> i == 0, cut))
                                : Stream.of(cutting(i -> i == index, cut))));
  }

  private long[] cutting(IntPredicate which, UnaryOperator<char[][]> cut) {
    return Boards.position(
        IntStream.range(0, boards.size())
            .mapToObj(i -> which.test(i) ? cut.apply(boards.get(i)) : boards.get(i))
            .toList());
  }

  /** Each corner in a few sizes, the smallest first; then all but a row, a column, or both. */
  private static Stream<UnaryOperator<char[][]>> cuts(int height, int width) {
    Stream<UnaryOperator<char[][]>> corners =
        sides(height)
            .flatMap(rows -> sides(width).map(columns -> new int[] {rows, columns}))
            .sorted(Comparator.comparingInt(size -> size[0] * size[1]))
            .flatMap(
                size ->
                    ends(height, size[0])
                        .flatMap(rows -> ends(width, size[1]).map(kept -> keeping(rows, kept))));
    Stream<UnaryOperator<char[][]>> lines =
        IntStream.range(0, Math.min(Math.max(height, width), MOST))
            .<IntPredicate>mapToObj(line -> other -> other != line)
            .flatMap(
                rest ->
                    Stream.of(
                        keeping(rest, rest),
                        keeping(rest, any -> true),
                        keeping(any -> true, rest)));
    return Stream.concat(corners, lines);
  }

  private static Stream<Integer> sides(int side) {
    Stream<Integer> tiny = IntStream.rangeClosed(1, Math.min(side, TINY_SIDE)).boxed();
    return concat(tiny, Stream.of((side + 1) / 2, Math.max(1, side - 1), side)).distinct();
  }

  private static Stream<IntPredicate> ends(int side, int kept) {
    return Stream.<IntPredicate>of(line -> line < kept, line -> line >= side - kept)
        .limit(kept == side ? 1 : 2);
  }

  private static UnaryOperator<char[][]> keeping(IntPredicate rows, IntPredicate columns) {
    return board ->
        IntStream.range(0, board.length)
            .filter(rows)
            .mapToObj(
                row -> {
                  StringBuilder kept = new StringBuilder();
                  IntStream.range(0, board[row].length)
                      .filter(columns)
                      .forEach(column -> kept.append(board[row][column]));
                  return kept.toString().toCharArray();
                })
            .toArray(char[][]::new);
  }

  /** Ever shorter runs of cells become one of the plainest, unless they are plainer yet. */
  private Stream<long[]> plainerCells() {
    List<Integer> plainest =
        seen.cells()
            .boxed()
            .sorted(Comparator.comparingLong(cell -> weight(cell)))
            .limit(PLAINEST_CELLS)
            .toList();
    return halvings(text.length)
        .flatMap(length -> plainest.stream().flatMap(cell -> filled(length.intValue(), cell)));
  }

  private Stream<long[]> filled(int length, int cell) {
    IntPredicate changes = at -> Boards.isCell((char) text[at]) && weight(text[at]) > weight(cell);
    return starts(text.length, length)
        .filter(from -> IntStream.range(from, from + length).anyMatch(changes))
        .limit(MOST)
        .mapToObj(
            from -> {
              long[] changed = text.clone();
              IntStream.range(from, from + length)
                  .filter(changes)
                  .forEach(at -> changed[at] = cell);
              return changed;
            });
  }

  private static IntStream starts(int whole, int length) {
    return IntStream.iterate(0, from -> from + length <= whole, from -> from + length);
  }

  private Stream<long[]> afterMoves(Ruleset rules) {
    List<long[]> options = new ArrayList<>();
    try {
      rules.listPositions(
          text,
          (after, count) -> {
            if (options.size() < MOST) {
              options.add(Arrays.copyOf(after, count));
            }
          });
    } catch (UserError failsOnShrunkBoard) {
      return Stream.empty();
    }
    return options.stream();
  }
}
