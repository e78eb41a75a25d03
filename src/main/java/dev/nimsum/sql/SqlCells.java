package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Labels as Spark holds values inside a query. */
final class SqlCells {
  private static final UTF8String FIRST = UTF8String.fromString("first");
  private static final UTF8String SECOND = UTF8String.fromString("second");

  private SqlCells() {}

  static UTF8String winner(long value) {
    return value == 0 ? SECOND : FIRST;
  }

  static @Nullable Long grundy(Game game, long value) {
    return game.hasGrundy() ? value : null;
  }

  static @Nullable UTF8String firstMove(MoveList moves) {
    return moves.size() == 0 ? null : move(moves, 0);
  }

  static @Nullable ArrayData everyMove(Game game, MoveList moves) {
    if (!game.hasMoves()) {
      return null;
    }
    Object[] texts = new Object[moves.size()];
    Arrays.setAll(texts, index -> move(moves, index));
    return new GenericArrayData(texts);
  }

  /** The error that a bad row ends a query with. */
  static IllegalArgumentException failure(String place, Rejection rejection, String lenientForm) {
    return new IllegalArgumentException(
        "%s: %s [%s]. nimsum.%s gives null for such a row."
            .formatted(place, rejection.getMessage(), rejection.reason().code(), lenientForm));
  }

  private static UTF8String move(MoveList moves, int index) {
    return UTF8String.fromBytes(
        Arrays.copyOfRange(moves.text(), moves.start(index), moves.end(index)));
  }
}
