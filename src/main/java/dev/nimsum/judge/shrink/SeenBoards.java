package dev.nimsum.judge.shrink;

import dev.nimsum.rules.Boards;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What the boards of an input have in common, which a problem may well promise. */
public final class SeenBoards implements Serializable {
  private final BitSet cells = new BitSet();
  private int narrowest = Integer.MAX_VALUE;
  private boolean areSquare = true;

  public void add(long[] position) {
    for (char[][] board : Boards.in(position)) {
      narrowest = Math.min(narrowest, board[0].length);
      areSquare &= board.length == board[0].length;
      for (char[] row : board) {
        for (char cell : row) {
          cells.set(cell);
        }
      }
    }
  }

  public void addAll(SeenBoards other) {
    cells.or(other.cells);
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

  /** Whether a solver that is not told their widths must still expect these boards. */
  boolean hasShapesOf(List<char[][]> boards) {
    return boards.stream()
        .allMatch(
            board -> areSquare ? board.length == board[0].length : board[0].length >= narrowest);
  }
}
