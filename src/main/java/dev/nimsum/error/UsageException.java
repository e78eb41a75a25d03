package dev.nimsum.error;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bad usage or unusable input, which ends a command with exit code 2. The message is all that the
 * user sees, so it names the place, the value and the fix.
 */
public class UsageException extends RuntimeException {
  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
