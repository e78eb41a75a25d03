package dev.nimsum.commit;

import org.jspecify.annotations.Nullable;

/**
 * Who writes.
 *
 * @param id unique to this run
 * @param application shared with earlier attempts at the same job, if a cluster makes such
 */
public record RunName(String id, @Nullable String application) {
  /** The field of a summary that names the application. */
  public static final String APPLICATION_FIELD = "application_id";
}
