package dev.nimsum.format.parquet.notes;

import dev.nimsum.batch.Schema;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The footer keys by which Spark tells whether a file's dates are in the old Julian calendar. Dates
 * pass through as numbers, so the output must repeat these keys.
 */
public record Calendar(Map<String, String> keys) implements Serializable {
  private static final String VERSION = "org.apache.spark.version";
  private static final String OLD_DATES = "org.apache.spark.legacyDateTime";
  private static final String OLD_INT96 = "org.apache.spark.legacyINT96";
  private static final String TIME_ZONE = "org.apache.spark.timeZone";

  /** For a file with no dates, or one that Spark did not write. */
  public static final Calendar UNSTATED = new Calendar(Map.of());

  /** What Spark SQL hands over. */
  public static final Calendar GREGORIAN = new Calendar(Map.of(VERSION, "3.5.0"));

  static Calendar of(Schema schema, Map<String, String> footer) {
    String version = footer.get(VERSION);
    if (version == null || !hasDates(schema)) {
      return UNSTATED;
    }
    Map<String, String> keys = new TreeMap<>(footer);
    keys.keySet().removeIf(key -> !key.equals(OLD_DATES) && !key.equals(OLD_INT96));
    // Spark compares versions as text too; 3.1 was the first to write Gregorian INT96.
    if (keys.isEmpty() && version.compareTo("3.1.0") >= 0) {
      return GREGORIAN;
    }
    keys.put(VERSION, version);
    keys.compute(TIME_ZONE, (key, none) -> footer.get(key));
    return new Calendar(keys);
  }

  public static boolean hasDates(Schema schema) {
    return schema.toParquet().getColumns().stream().anyMatch(c -> isDated(c.getPrimitiveType()));
  }

  private static boolean isDated(PrimitiveType type) {
    return type.getPrimitiveTypeName() == PrimitiveTypeName.INT96
        || type.getLogicalTypeAnnotation() instanceof DateLogicalTypeAnnotation
        || type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation;
  }

  public boolean isJulian() {
    return !equals(UNSTATED) && !equals(GREGORIAN);
  }
}
