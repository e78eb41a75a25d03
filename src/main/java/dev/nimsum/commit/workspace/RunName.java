package dev.nimsum.commit.workspace;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Who writes.
 *
 * @param id unique to this run
 * @param application shared with earlier attempts at the same job, if a cluster makes such
 */
public record RunName(String id, @Nullable String application, Instant started) {
  /** The field of a summary that names the application. */
  public static final String APPLICATION_FIELD = "application_id";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'").withZone(ZoneOffset.UTC);

  /** A run that starts now. */
  public RunName(@Nullable String application) {
    this(UUID.randomUUID().toString(), application, Instant.now().truncatedTo(ChronoUnit.MILLIS));
  }

  /** Names this run's files among those of other runs, and sorts by time. */
  public String tag() {
    return TIME.format(started) + "-" + StringUtils.left(id.replaceAll("\\W", ""), 8);
  }
}
