package dev.nimsum.commit;

import org.jspecify.annotations.Nullable;

/**
 * What becomes of rows that hold no position.
 *
 * @param path where they go, if not beside the result
 * @param most how many there may be in a run that succeeds
 * @param failFast whether the first one stops the job
 */
public record RejectPolicy(@Nullable String path, long most, boolean failFast) {
  /** For rows that are never rejected, and so need no place for rejects. */
  public static final RejectPolicy NONE_EXPECTED = new RejectPolicy(null, 0, true);
}
