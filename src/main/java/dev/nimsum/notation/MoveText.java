package dev.nimsum.notation;

import dev.nimsum.game.Move;
import org.jspecify.annotations.Nullable;

/** Reads and writes moves. */
public final class MoveText {
  private MoveText() {}

  public static String of(Move move) {
    return move.toString();
  }

  public static @Nullable Move parse(String text) {
    return Move.parse(text);
  }

  public static boolean isWellFormed(String text) {
    return Move.isWellFormed(text);
  }
}
