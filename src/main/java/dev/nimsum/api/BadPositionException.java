package dev.nimsum.api;

/** A position that has no exact answer: its variant or a pile is wrong, or it is past a limit. */
public final class BadPositionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String reason;

  BadPositionException(String reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** The stable code that a reject file would hold, such as {@code negative_pile}. */
  public String reason() {
    return reason;
  }
}
