package dev.nimsum.sql;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.error.Wording;
import org.jspecify.annotations.Nullable;

/** Spells a setting as the Spark setting of a catalog, and makes the errors that end a query. */
record SqlWording(String catalog) implements Wording {
  @Override
  public @Nullable String of(Setting setting) {
    return switch (setting) {
      case MAX_TABLE, MAX_POSITIONS -> option(setting.key());
      case JARS -> "spark.jars";
      case PACKAGES -> "spark.jars.packages";
      case GRAPH, GAME -> option(setting.key() + ".NAME");
      default -> null;
    };
  }

  String option(String key) {
    return "spark.sql.catalog." + catalog + "." + key;
  }

  /** The error for a bad row, which names the function that would have let it pass. */
  IllegalArgumentException failure(String place, Rejection rejection, String lenientForm) {
    return new IllegalArgumentException(
        "%s: %s [%s]. nimsum.%s gives null for such a row."
            .formatted(place, rejection.message().in(this), rejection.code(), lenientForm));
  }

  /** The same refusal, spelled out already, since Spark shows an exception's own message. */
  UsageException failure(UsageException refused) {
    return refused
        .refusal()
        .because("%s [%s]", refused.message().in(this), refused.code())
        .causedBy(refused.getCause());
  }
}
