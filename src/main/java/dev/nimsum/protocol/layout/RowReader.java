package dev.nimsum.protocol.layout;

import dev.nimsum.error.Rejection;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.rules.Boards;
import java.io.IOException;

/** Puts the rows of a case together as the text of its boards. */
final class RowReader {
  private final InputText input;
  private final CaseReader reader;
  private final StringBuilder text = new StringBuilder();

  /** Of the board at hand; 0 before its first row. */
  private int width;

  /** The {@code reader} words the errors. */
  RowReader(InputText input, CaseReader reader) {
    this.input = input;
    this.reader = reader;
  }

  void startCase() {
    text.setLength(0);
    startBoard();
  }

  void startBoard() {
    width = 0;
  }

  /** The {@code stated} width is negative if the input has none. */
  void read(long stated) throws IOException {
    if (!input.hasMore()) {
      throw reader.broken("a row of the board", "the end of the input");
    }
    String row = input.word(CaseReader.MOST_NUMBERS - text.length());
    if (row == null) {
      throw reader.broken("at most " + CaseReader.MOST_NUMBERS + " bytes of boards", "more");
    }
    // Bytes that are no UTF-8 all turn into one character, which would make different cells alike.
    if (!row.chars().allMatch(cell -> Boards.isCell((char) cell) && cell != '\uFFFD')) {
      throw reader.broken(
          "a row of letters, digits or signs other than / | +, in UTF-8", Rejection.quote(row));
    }
    long wanted = stated < 0 && width > 0 ? width : stated;
    if (wanted >= 0 && row.length() != wanted) {
      throw reader.broken(
          "a row of %s cells in one word, %s"
              .formatted(wanted, stated < 0 ? "like the row before" : "which is the stated width"),
          Rejection.quote(row) + " with " + row.length());
    }
    if (!text.isEmpty()) {
      text.append(width == 0 ? Boards.NEXT_BOARD : Boards.NEXT_ROW);
    }
    text.append(row);
    width = row.length();
  }

  String text() {
    return text.isEmpty() ? Boards.text(new long[0]) : text.toString();
  }
}
