package dev.nimsum.api;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UserError;
import dev.nimsum.error.Wording;
import org.jspecify.annotations.Nullable;

/** Spells a setting as the method of {@link Nimsum} that sets it, and makes the API's errors. */
enum JavaWording implements Wording {
  INSTANCE;

  @Override
  public @Nullable String of(Setting setting) {
    return switch (setting) {
      case MAX_TABLE -> "withMaxTable";
      case MAX_POSITIONS -> "withMaxPositions";
      case GAME -> "withGame";
      case GRAPH -> "withGraph";
      default -> null;
    };
  }

  static IllegalArgumentException failure(UserError error) {
    String message = error.message().in(INSTANCE);
    return error instanceof Rejection
        ? new BadPositionException(error.code(), message)
        : new IllegalArgumentException(message + " [" + error.code() + "]", error.getCause());
  }
}
