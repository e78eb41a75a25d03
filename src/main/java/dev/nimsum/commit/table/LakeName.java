package dev.nimsum.commit.table;

import dev.nimsum.read.table.TableName;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A name in Iceberg's or Delta's own catalog for Spark. */
record LakeName(TableName full, boolean isIceberg) {
  /** Null for any other. Catalogs are told by their names, since neither library need be there. */
  static @Nullable LakeName of(SparkSession session, String name) {
    TableName full = TableName.resolve(session, name);
    if (full == null) {
      return null;
    }
    return switch (full.catalog().getClass().getName()) {
      case "org.apache.iceberg.spark.SparkCatalog",
          "org.apache.iceberg.spark.SparkSessionCatalog" ->
          new LakeName(full, true);
      case "org.apache.spark.sql.delta.catalog.DeltaCatalog" -> new LakeName(full, false);
      default -> null;
    };
  }

  /** Whether its catalog has no tables but Iceberg's. */
  boolean isOnlyIceberg() {
    return isIceberg && !full.catalog().name().equals("spark_catalog");
  }

  /** The folder of a Delta table that is named by it; null for any other name. */
  @Nullable Path deltaPath() {
    boolean isPath =
        !isIceberg
            && String.join(".", full.identifier().namespace()).equalsIgnoreCase("delta")
            && full.identifier().name().matches("(\\w+:)?/.*");
    return isPath ? new Path(full.identifier().name()) : null;
  }
}
