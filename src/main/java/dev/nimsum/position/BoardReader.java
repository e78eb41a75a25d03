package dev.nimsum.position;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.PileText;
import dev.nimsum.play.Game;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a batch's boards into one array. */
final class BoardReader {
  final PileBuffer buffer = new PileBuffer();

  private @Nullable Column boards;
  private boolean isPlainText;

  /** Files that are strung together repeat it, and it would pass for a board. */
  private byte[] header = {};

  /** A column of piles beside that of the boards, unless it has integers, which are no board. */
  private @Nullable Column rival;

  private boolean hasOwnColumn;

  void bind(List<Column> batch, Roles roles) {
    boards = roles.board() == ColumnFinder.NONE ? null : batch.get(roles.board());
    isPlainText =
        boards != null && ColumnTypes.isText(boards.type()) && !ColumnTypes.isJson(boards.type());
    header = (boards == null ? "" : boards.name()).getBytes(StandardCharsets.UTF_8);
    hasOwnColumn = roles.board() != roles.piles();
    Column piles =
        hasOwnColumn && roles.piles() != ColumnFinder.NONE ? batch.get(roles.piles()) : null;
    rival = piles == null || ColumnTypes.holdsIntegers(piles.type()) ? null : piles;
  }

  /** Appends a row's position to the buffer. */
  void read(Game game, int row) {
    if (boards == null) {
      throw new Rejection(
          Reason.MISSING_POSITION,
          game.variant() + " is played on a board, and the input has no column 'board'");
    }
    String piles = filled(rival, row);
    if (rival != null && piles != null) {
      throw new Rejection(
          Reason.BAD_BOARD,
          Message.of(
                  "%s is played on the column %s, but the row has %s in %s; leave that empty",
                  game.variant(),
                  Rejection.quote(boards.name()),
                  Rejection.quote(piles),
                  Rejection.quote(rival.name()))
              .hint(", or choose a column with %s", Setting.PILES_COLUMN));
    }
    Leaf leaf = boards.leaf();
    if (isPlainText && leaf.isPresent(row)) {
      int start = Leaf.offset(leaf.values()[row]);
      int end = start + Leaf.length(leaf.values()[row]);
      if (Arrays.equals(leaf.heap(), start, end, header, 0, header.length)) {
        throw new Rejection(
            Reason.BAD_BOARD, "the board is the name of its column; delete the repeated header");
      }
      BoardCell.parse(leaf.heap(), start, end, buffer);
      return;
    }
    Object cell = boards.get(row);
    if (cell instanceof JsonText json
        && (json.text().startsWith("\"") || json.text().startsWith("["))) {
      byte[] text = json.unquoted().getBytes(StandardCharsets.UTF_8);
      BoardCell.parse(text, 0, text.length, buffer);
    } else {
      BoardCell.parse(cell, buffer);
    }
  }

  /** Why a row has no piles, which says so if it has a board in their place. */
  Rejection explain(Rejection noPiles, Game game, int row) {
    String board =
        hasOwnColumn && noPiles.reason() == Reason.MISSING_POSITION ? filled(boards, row) : null;
    return board == null ? noPiles : BoardCell.notPiles(noPiles.reason(), board, game.variant());
  }

  /** Null if the cell says nothing. */
  private static @Nullable String filled(@Nullable Column column, int row) {
    String text = column == null ? null : Scalars.toPlainText(column.get(row));
    if (text == null || text.equals("[]")) {
      return null;
    }
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return PileText.isBlank(bytes, 0, bytes.length) ? null : text;
  }
}
