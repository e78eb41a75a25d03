package dev.nimsum.cli.solve;

import dev.nimsum.rules.Boards;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws boards as grids, side by side, with a sign on the first line between each two. */
final class BoardDrawing {
  private static final char[][] NO_BOARD = {{'[', ']'}};

  private final List<StringBuilder> lines = new ArrayList<>();
  private int width;

  private BoardDrawing() {}

  /** The lines of a position, and of the one after a move if there is one. */
  static List<String> of(long[] position, long @Nullable [] after) {
    BoardDrawing drawing = new BoardDrawing();
    drawing.addPosition(position);
    if (after != null) {
      drawing.addSign("  ->  ");
      drawing.addPosition(after);
    }
    return drawing.lines.stream().map(StringBuilder::toString).toList();
  }

  private void addPosition(long[] position) {
    List<char[][]> boards = Boards.in(position);
    add(boards.isEmpty() ? NO_BOARD : boards.get(0));
    for (int i = 1; i < boards.size(); i++) {
      addSign(" + ");
      add(boards.get(i));
    }
  }

  private void addSign(String sign) {
    add(new char[][] {sign.toCharArray()});
  }

  private void add(char[][] grid) {
    for (int row = 0; row < grid.length; row++) {
      if (row == lines.size()) {
        lines.add(new StringBuilder());
      }
      StringBuilder line = lines.get(row);
      line.append(" ".repeat(width - line.length())).append(grid[row]);
    }
    width += grid[0].length;
  }
}
