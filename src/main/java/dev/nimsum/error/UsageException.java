package dev.nimsum.error;

import org.jspecify.annotations.Nullable;

/**
 * A whole request is refused. The message is all that the user sees, so it names the place, the
 * value and the fix. {@link Refusal#because} makes one.
 */
public class UsageException extends UserError {
  private final Refusal refusal;

  protected UsageException(Refusal refusal, Message message) {
    this(refusal, message, null);
  }

  private UsageException(Refusal refusal, Message message, @Nullable Throwable cause) {
    super(message, cause, true);
    this.refusal = refusal;
  }

  public UsageException causedBy(@Nullable Throwable cause) {
    return new UsageException(refusal, message(), cause);
  }

  public Refusal refusal() {
    return refusal;
  }

  @Override
  public String code() {
    return refusal.code();
  }
}
