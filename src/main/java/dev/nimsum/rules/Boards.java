package dev.nimsum.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Boards as the numbers of a position, which are the characters of its text: the cells row by row,
 * with {@link #NEXT_ROW} between rows and {@link #NEXT_BOARD} between boards. A board with no cells
 * is no board.
 */
public final class Boards {
  public static final int MOST_CELLS = 4096;
  public static final int TURNS = 8;
  public static final char NEXT_ROW = '/';
  public static final char NEXT_BOARD = '+';

  private Boards() {}

  /** Whether a character can be written as a cell, and read back. */
  public static boolean isCell(char character) {
    if (character <= '~') {
      return character > ' '
          && character != NEXT_ROW
          && character != NEXT_BOARD
          && character != '|';
    }
    // An accent shows as part of the cell before it, and U+FFFD stands for any number of bad bytes.
    return switch (Character.getType(character)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.NON_SPACING_MARK,
          Character.ENCLOSING_MARK ->
          false;
      default -> !Character.isSpaceChar(character) && character != '\ufffd';
    };
  }

  public static List<char[][]> in(long[] position) {
    return in(position, 0, position.length);
  }

  /** The boards of a position, in new arrays. */
  public static List<char[][]> in(long[] numbers, int from, int to) {
    List<char[][]> boards = new ArrayList<>(1);
    List<char[]> rows = new ArrayList<>();
    for (int start = from, end = from; start < to; start = ++end) {
      while (end < to && numbers[end] != NEXT_ROW && numbers[end] != NEXT_BOARD) {
        end++;
      }
      char[] row = new char[end - start];
      for (int i = 0; i < row.length; i++) {
        row[i] = (char) numbers[start + i];
      }
      rows.add(row);
      if (end == to || numbers[end] == NEXT_BOARD) {
        boards.add(rows.toArray(new char[0][]));
        rows.clear();
      }
    }
    return boards;
  }

  /** The position of these boards side by side. None is ragged. */
  public static long[] position(List<char[][]> boards) {
    int room = 0;
    for (char[][] board : boards) {
      room += cellsOf(board) + board.length;
    }
    long[] numbers = new long[room];
    int at = 0;
    for (char[][] board : boards) {
      for (int row = 0; row < board.length && board[row].length > 0; row++) {
        if (at > 0) {
          numbers[at++] = row == 0 ? NEXT_BOARD : NEXT_ROW;
        }
        for (char cell : board[row]) {
          numbers[at++] = cell;
        }
      }
    }
    return Arrays.copyOf(numbers, at);
  }

  public static int cellsOf(char[][] board) {
    return board.length == 0 ? 0 : board.length * board[0].length;
  }

  /** How many cells have this character. */
  public static int count(char[][] board, char character) {
    int count = 0;
    for (char[] row : board) {
      for (char cell : row) {
        count += cell == character ? 1 : 0;
      }
    }
    return count;
  }

  /**
   * One of the {@link #TURNS} ways to lay a board. The bits of the turn say whether the rows are
   * reversed, the columns are, and the two swapped.
   */
  public static char[][] turned(char[][] board, int turn) {
    int height = board.length;
    int width = board[0].length;
    char[][] turned = new char[turn < 4 ? height : width][];
    Arrays.setAll(turned, row -> new char[turn < 4 ? width : height]);
    for (int row = 0; row < height; row++) {
      char[] cells = board[(turn & 1) == 0 ? row : height - 1 - row];
      for (int column = 0; column < width; column++) {
        turned[turn < 4 ? row : column][turn < 4 ? column : row] =
            cells[(turn & 2) == 0 ? column : width - 1 - column];
      }
    }
    return turned;
  }

  public static char[][] copyOf(char[][] board) {
    char[][] copy = new char[board.length][];
    for (int row = 0; row < copy.length; row++) {
      copy[row] = board[row].clone();
    }
    return copy;
  }

  /** The canonical text, such as {@code ..#/...+..}, or {@code []} if there is no board. */
  public static String text(long[] numbers, int from, int to) {
    StringBuilder text = new StringBuilder(to - from);
    for (int at = from; at < to; at++) {
      text.append((char) numbers[at]);
    }
    return from == to ? "[]" : text.toString();
  }

  /** For a message. */
  public static String show(char[][] board) {
    return PositionForm.BOARDS.show(position(List.<char[][]>of(board)));
  }

  public static String text(long[] position) {
    return text(position, 0, position.length);
  }
}
