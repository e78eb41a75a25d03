package dev.nimsum.sql;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import org.jspecify.annotations.Nullable;

/** Spells a setting as the Spark setting of a catalog. */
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
}
