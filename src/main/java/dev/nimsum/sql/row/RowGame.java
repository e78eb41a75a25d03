package dev.nimsum.sql.row;

import dev.nimsum.play.Game;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A game, with its variant and params as Spark holds text. They are spelled on demand, once. */
final class RowGame {
  final Game game;
  final boolean hasGrundy;
  private @Nullable UTF8String variant;
  private @Nullable UTF8String params;

  RowGame(Game game) {
    this.game = game;
    hasGrundy = game.hasGrundy();
  }

  UTF8String variant() {
    if (variant == null) {
      variant = UTF8String.fromString(game.variant());
    }
    return variant;
  }

  @Nullable UTF8String params() {
    if (params == null) {
      params = UTF8String.fromString(game.params());
    }
    return params;
  }
}
