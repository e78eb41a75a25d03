package dev.nimsum.commit.direct;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What a commit says of the run that made it, and of the table that this has read, if any. */
public record Signature(String run, @Nullable String inputTable, @Nullable String inputSnapshot) {
  public static final String RUN = "nimsum.run";

  private static final String USERS_NOTE = "spark.databricks.delta.commitInfo.userMetadata";

  /** For Iceberg's summary of a snapshot. */
  public Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    if (inputTable != null) {
      properties.put("nimsum.input-table", inputTable);
    }
    if (inputSnapshot != null) {
      properties.put("nimsum.input-snapshot", inputSnapshot);
    }
    properties.put(RUN, run);
    return properties;
  }

  /** For Delta's {@code userMetadata}: the user's own note, and the run last. */
  public String note(SparkSession session) {
    String own =
        properties().entrySet().stream()
            .map(property -> property.getKey() + "=" + property.getValue())
            .collect(Collectors.joining(" "));
    return (session.conf().get(USERS_NOTE, "") + " " + own).strip();
  }

  /** Null if no run has written the note. */
  public static @Nullable String runIn(@Nullable String note) {
    return StringUtils.defaultIfEmpty(StringUtils.substringAfterLast(note, RUN + "="), null);
  }
}
