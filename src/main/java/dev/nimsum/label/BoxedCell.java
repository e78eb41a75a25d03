package dev.nimsum.label;

import dev.nimsum.play.LegalMove;
import dev.nimsum.solve.MoveList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One cell as an object, for those who label a position at a time. */
final class BoxedCell implements CellWriter {
  @Nullable Object value;

  @Override
  public void word(String word) {
    value = word;
  }

  @Override
  public void number(boolean present, long number) {
    value = present ? number : null;
  }

  @Override
  public void flag(boolean flag) {
    value = flag;
  }

  @Override
  public void firstMove(MoveList moves) {
    value = moves.size() == 0 ? null : moves.toString(0);
  }

  @Override
  public void everyMove(boolean present, MoveList moves) {
    value = present ? moves.toList() : null;
  }

  @Override
  public void legalMoves(boolean present, List<LegalMove> moves) {
    value = present ? moves.stream().map(LegalMove::fields).toList() : null;
  }
}
