package dev.nimsum.protocol.layout;

import dev.nimsum.rules.Boards;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far a writer has come in the boards of a case. */
final class RowCursor {
  private final BoardItems items;
  private final List<char[][]> boards;
  private int board;
  private int row;

  RowCursor(BoardItems items, long[] position) {
    this.items = items;
    boards = Boards.in(position);
  }

  /** As {@link BoardItems#valueOf}. */
  long valueOf(Item.Count count) {
    return items.valueOf(count, boards, board);
  }

  /** Null if the board has no more, or is not as wide as the counts that were written say. */
  @Nullable String nextRow(long[] counts) {
    if (board == boards.size() || row == boards.get(board).length) {
      return null;
    }
    char[] cells = boards.get(board)[row++];
    Item.Count width = items.width();
    return width == null || counts[width.slot()] == cells.length ? new String(cells) : null;
  }

  /** Goes on to the next board, and returns whether there was one that is now written whole. */
  boolean endBoard() {
    boolean isWhole = board < boards.size() && row == boards.get(board).length;
    board += isWhole ? 1 : 0;
    row = 0;
    return isWhole;
  }

  /** Returns whether all is written. */
  boolean endCase() {
    if (items.several() == null) {
      return boards.isEmpty() || (boards.size() == 1 && endBoard());
    }
    return board == boards.size();
  }
}
