package dev.nimsum.notation;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Boards;
import java.util.Locale;

/** Reads {@link Boards} from text, such as {@code ..#/...}, or throws a {@code Rejection}. */
public final class BoardText {
  private final String text;
  private final PileBuffer out;
  private final int start;
  private int at;

  private BoardText(String text, PileBuffer out) {
    this.text = text;
    this.out = out;
    start = out.size();
  }

  public static long[] parse(String text) {
    PileBuffer out = new PileBuffer();
    parse(text, out);
    return out.toArray();
  }

  /** Appends the numbers of the position. After a rejection the buffer has its former size. */
  public static void parse(String text, PileBuffer out) {
    BoardText reader = new BoardText(text.strip(), out);
    try {
      reader.readBoards();
    } catch (Rejection rejection) {
      out.resize(reader.start);
      throw rejection;
    }
  }

  private void readBoards() {
    if (text.isEmpty()) {
      throw missing();
    }
    if (text.equals("[]")) {
      return;
    }
    readBoard();
    while (at < text.length()) {
      at++;
      skipSpace();
      out.add(Boards.NEXT_BOARD);
      readBoard();
      checkLength(out.size() - start);
    }
  }

  /** Stops at the end of the text, or at the mark before the next board. */
  private void readBoard() {
    int width = readRow(1);
    for (int rows = 2; passesToNextRow(); rows++) {
      out.add(Boards.NEXT_ROW);
      int length = readRow(rows);
      if (length != width) {
        throw bad(
            "is ragged: row %s is %s wide and row 1 is %s; give every row as many cells"
                .formatted(rows, length, width));
      }
      checkSize(rows * width);
    }
  }

  private int readRow(int number) {
    int first = at;
    int limit = Math.min(text.length(), first + Boards.MOST_CELLS + 1);
    long[] numbers = out.reserve(limit - first);
    int size = out.size();
    for (; at < limit && Boards.isCell(text.charAt(at)); at++) {
      numbers[size++] = text.charAt(at);
    }
    out.resize(size);
    checkSize(at - first);
    if (at < text.length() && !isMark(text.charAt(at)) && !isSpace(text.charAt(at))) {
      throw bad(
          "has the character U+%04X, which can be no cell; write a letter or a sign"
              .formatted(text.codePointAt(at)));
    }
    if (at == first) {
      throw bad("has no cell in row %s; write / only between rows".formatted(number));
    }
    return at - first;
  }

  private boolean passesToNextRow() {
    boolean isNewLine = skipSpace();
    if (at == text.length() || text.charAt(at) == Boards.NEXT_BOARD) {
      return false;
    }
    if (isMark(text.charAt(at))) {
      at++;
      skipSpace();
    } else if (!isNewLine) {
      throw bad("has a space between cells; write one character a cell, and / between rows");
    }
    return true;
  }

  /** Returns whether it has passed the end of a line. An empty line may part boards or rows. */
  private boolean skipSpace() {
    int lines = 0;
    for (; at < text.length() && isSpace(text.charAt(at)); at++) {
      lines += text.charAt(at) == '\n' || text.charAt(at) == '\r' ? 1 : 0;
      lines -= text.startsWith("\r\n", at) ? 1 : 0;
    }
    if (lines > 1) {
      throw bad("has an empty line; write + between boards");
    }
    return lines > 0;
  }

  private static boolean isMark(char character) {
    return character == Boards.NEXT_ROW || character == '|' || character == Boards.NEXT_BOARD;
  }

  private static boolean isSpace(char character) {
    return (character <= ' ' || character > '~')
        && (Character.isWhitespace(character) || Character.isSpaceChar(character));
  }

  static Rejection missing() {
    return new Rejection(
        Reason.MISSING_POSITION, "the row has no board; write [] for the empty position");
  }

  static void checkLength(int characters) {
    if (characters > Piles.MAX_COUNT) {
      throw tooLarge("the boards of the row have more than %,d characters", Piles.MAX_COUNT);
    }
  }

  private static void checkSize(int cells) {
    if (cells > Boards.MOST_CELLS) {
      throw tooLarge("a board has more than %,d cells", Boards.MOST_CELLS);
    }
  }

  private static Rejection tooLarge(String what, int limit) {
    return new Rejection(
        Reason.BOARD_TOO_LARGE, String.format(Locale.ROOT, what + ", which is the limit", limit));
  }

  private Rejection bad(String why) {
    return new Rejection(Reason.BAD_BOARD, "the board " + Rejection.quote(text) + " " + why);
  }
}
