package dev.nimsum.rules;

import dev.nimsum.error.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Rules in which a position is some {@link Boards}, and a move changes one of them. */
public abstract class BoardRules extends PartRules {
  protected BoardRules() {
    super(PositionForm.BOARDS, MoveStyle.BOARDS);
  }

  /**
   * Gives each board that one move makes of this one, perhaps twice. None is ragged or too large,
   * and each is good only during the call.
   */
  public abstract void listBoards(char[][] board, Consumer<char[][]> out);

  /** Cells with these characters are claimed to play no part, and to separate the others. */
  public abstract String dead();

  /** Whether turning or mirroring a board is claimed to change nothing. */
  public abstract boolean isSymmetric();

  /** The whole position is one part here, so this relies on neither claim. */
  @Override
  public final void listParts(long[] position, OptionSink out) {
    List<char[][]> boards = Boards.in(position);
    for (int i = 0; i < boards.size(); i++) {
      int index = i;
      List<char[][]> after = new ArrayList<>(boards);
      listBoards(
          boards.get(index),
          next -> {
            checkCells(boards.get(index), next);
            after.set(index, next);
            long[] numbers = Boards.position(after);
            out.accept(numbers, numbers.length);
          });
    }
  }

  /** Refuses the rules if a move has left a cell that cannot be written. */
  public static void checkCells(char[][] board, char[][] next) {
    for (char[] row : next) {
      for (char cell : row) {
        if (!Boards.isCell(cell)) {
          throw Refusal.BAD_RULES.because(
              "a move from the board %s leaves the character %s, which can be no cell; let the rules write a letter or a sign",
              Boards.show(board), "U+%04X".formatted((int) cell));
        }
      }
    }
  }
}
