package dev.nimsum.commit;

import dev.nimsum.commit.rejects.RejectLimit;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of rows that hold no position.
 *
 * @param path where they go, if not beside the result
 * @param limit how many there may be in a run that succeeds
 * @param failFast whether the first one stops the job
 */
public record RejectPolicy(@Nullable String path, RejectLimit limit, boolean failFast) {
  /** For rows that are never rejected, and so need no place for rejects. */
  public static final RejectPolicy NONE_EXPECTED = new RejectPolicy(null, RejectLimit.NONE, true);
}
