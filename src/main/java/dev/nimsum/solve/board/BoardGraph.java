package dev.nimsum.solve.board;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.solve.search.GameGraph;
import dev.nimsum.solve.search.Keys;
import dev.nimsum.solve.search.OptionKeys;
import java.util.Arrays;
import java.util.function.Supplier;

/** A game of boards whose parts are regions, as far as the claims of its rules allow. */
public final class BoardGraph implements GameGraph {
  private final BoardRules rules;
  private final Alphabet alphabet;
  private final SmallRegions small;
  private final LargeRegions large;

  BoardGraph(BoardRules rules, Alphabet alphabet, boolean isSymmetric) {
    this.rules = rules;
    this.alphabet = alphabet;
    small = new SmallRegions(alphabet, isSymmetric);
    large = new LargeRegions(alphabet, isSymmetric, small);
  }

  /** A source of graphs that agree on their keys. */
  public static Supplier<GameGraph> source(BoardRules rules) {
    Alphabet alphabet = new Alphabet(rules.dead());
    return () -> new BoardGraph(rules, alphabet, rules.isSymmetric());
  }

  @Override
  public int split(long[] numbers, int from, int to, Keys out) {
    Boards.in(numbers, from, to).forEach(board -> split(board, out));
    return 0;
  }

  void split(char[][] board, Keys out) {
    if (Boards.cellsOf(board) > 0 && !small.split(board, out)) {
      large.split(board, out);
    }
  }

  @Override
  public void listOptions(long[] keys, int at, OptionKeys out) {
    char[][] board = board(keys, at);
    int cells = Boards.cellsOf(board);
    int planes = BoardKeys.planes(keys, at);
    if (cells <= SmallRegions.MOST_CELLS && planes <= SmallRegions.MOST_PLANES) {
      long high = planes == 1 ? 0 : BoardKeys.word(keys, at, cells, 1, 0);
      small.expect(board, BoardKeys.word(keys, at, cells, 0, 0), high);
    }
    rules.listBoards(
        board,
        next -> {
          if (out.wantsNext()) {
            split(next, out);
            out.end(0);
          }
        });
  }

  private char[][] board(long[] keys, int at) {
    char[][] board = new char[BoardKeys.height(keys, at)][];
    int width = BoardKeys.width(keys, at);
    int cells = board.length * width;
    char[] flat = new char[cells];
    for (int plane = BoardKeys.planes(keys, at) - 1; plane >= 0; plane--) {
      for (int word = 0; word < BoardKeys.wordsFor(cells); word++) {
        for (long bits = BoardKeys.word(keys, at, cells, plane, word);
            bits != 0;
            bits &= bits - 1) {
          flat[word * Long.SIZE + Long.numberOfTrailingZeros(bits)] |= (char) (1 << plane);
        }
      }
    }
    char[] characters = alphabet.characters();
    for (int cell = 0; cell < cells; cell++) {
      flat[cell] = characters[flat[cell]];
    }
    for (int row = 0; row < board.length; row++) {
      board[row] = Arrays.copyOfRange(flat, row * width, (row + 1) * width);
    }
    return board;
  }

  /** The cells that are not dead. */
  @Override
  public float size(long[] keys, int at) {
    int cells = BoardKeys.height(keys, at) * BoardKeys.width(keys, at);
    if (!alphabet.hasDead()) {
      return (float) cells;
    }
    int count = 0;
    for (int word = 0; word < BoardKeys.wordsFor(cells); word++) {
      count += Long.bitCount(live(keys, at, cells, word));
    }
    return (float) count;
  }

  /** A region whose cells share few edges soon falls apart. */
  @Override
  public int tangle(long[] keys, int at) {
    int width = BoardKeys.width(keys, at);
    int cells = BoardKeys.height(keys, at) * width;
    return alphabet.hasDead() && cells <= SmallRegions.MOST_CELLS
        ? SmallRegions.sharedEdges(live(keys, at, cells, 0), width)
        : 0;
  }

  private static long live(long[] keys, int at, int cells, int word) {
    long live = 0;
    for (int plane = BoardKeys.planes(keys, at) - 1; plane >= 0; plane--) {
      live |= BoardKeys.word(keys, at, cells, plane, word);
    }
    return live;
  }

  @Override
  public String show(long[] keys, int at) {
    return Boards.show(board(keys, at));
  }
}
