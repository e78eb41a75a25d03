package dev.nimsum.judge.shrink;

import dev.nimsum.rules.Boards;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What the boards of an input have in common, which a problem may well promise. */
public final class SeenBoards implements Serializable {
  private final BitSet cells = new BitSet();

  /** Those that some board has more than once. The others may be tokens, as in a maze. */
  private final BitSet repeated = new BitSet();

  /** Those that every board has, once there is one. */
  private final BitSet everywhere = new BitSet();

  private int narrowest = Integer.MAX_VALUE;
  private boolean areSquare = true;

  public void add(long[] position) {
    for (char[][] board : Boards.in(position)) {
      narrowest = Math.min(narrowest, board[0].length);
      areSquare &= board.length == board[0].length;
      BitSet own = new BitSet();
      for (char[] row : board) {
        for (char cell : row) {
          repeated.set(cell, repeated.get(cell) || own.get(cell));
          own.set(cell);
        }
      }
      addCells(own, own);
    }
  }

  private void addCells(BitSet some, BitSet common) {
    if (cells.isEmpty()) {
      everywhere.or(common);
    } else if (!some.isEmpty()) {
      everywhere.and(common);
    }
    cells.or(some);
  }

  public void addAll(SeenBoards other) {
    addCells(other.cells, other.everywhere);
    repeated.or(other.repeated);
    narrowest = Math.min(narrowest, other.narrowest);
    areSquare &= other.areSquare;
  }

  IntStream cells() {
    return cells.stream();
  }

  boolean hasCellsOf(long[] position) {
    for (long cell : position) {
      if (Boards.isCell((char) cell) && !cells.get((int) cell)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a board has one of each live character that every board of the input has just once. */
  boolean hasTokensOf(char[][] board, String dead) {
    return everywhere.stream()
        .filter(cell -> !repeated.get(cell) && dead.indexOf(cell) < 0)
        .allMatch(token -> Boards.count(board, (char) token) == 1);
  }

  /** Whether a solver that is not told their widths must still expect these boards. */
  boolean hasShapesOf(List<char[][]> boards) {
    return boards.stream()
        .allMatch(
            board -> areSquare ? board.length == board[0].length : board[0].length >= narrowest);
  }
}
