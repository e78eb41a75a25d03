package dev.nimsum.error;

import org.jspecify.annotations.Nullable;

/** Something that the user can mend: a code, and a message that names the settings at fault. */
public abstract class UserError extends RuntimeException {
  private final Message message;

  UserError(Message message, @Nullable Throwable cause, boolean hasTrace) {
    super(null, cause, hasTrace, hasTrace);
    this.message = message;
  }

  /** What kind of error it is, for programs. */
  public abstract String code();

  public final Message message() {
    return message;
  }

  /** For logs and stack traces. A user reads {@link #message} in the terms of their way in. */
  @Override
  public final String getMessage() {
    return message.toString();
  }
}
