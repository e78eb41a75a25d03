package dev.nimsum.label;

import dev.nimsum.play.LegalMove;
import dev.nimsum.solve.MoveList;
import java.util.List;

/** Takes one cell without boxing it. A cell that is not {@code present} is null. */
public interface CellWriter {
  /** Text that has few different values. */
  void word(String word);

  void number(boolean present, long number);

  void flag(boolean flag);

  /** Null if the list is empty. */
  void firstMove(MoveList moves);

  void everyMove(boolean present, MoveList moves);

  void legalMoves(boolean present, List<LegalMove> moves);
}
