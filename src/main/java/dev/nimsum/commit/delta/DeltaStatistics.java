package dev.nimsum.commit.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.nimsum.batch.Json;
import dev.nimsum.commit.direct.DataFile;
import dev.nimsum.commit.direct.LeafStatistics;
import dev.nimsum.read.table.ScalaCalls;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.NoMapping$;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.stats.StatisticsCollection$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The statistics of a data file, for the columns by which the table wants files skipped. */
final class DeltaStatistics {
  private static final String SETTINGS = "spark.databricks.delta.stats.";
  private static final String NULLS = "nullCount";
  private static final String LEAST = "minValues";
  private static final String LARGEST = "maxValues";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final DeltaColumns columns;
  private final StructType indexed;
  private final int textLength;

  DeltaStatistics(SparkSession session, Metadata table) {
    StatisticsCollection$ delta = StatisticsCollection$.MODULE$;
    columns = new DeltaColumns(table);
    textLength = Integer.parseInt(session.conf().get(SETTINGS + "stringPrefixLength", "32"));
    indexed =
        Boolean.parseBoolean(session.conf().get(SETTINGS + "collect", "true"))
            ? (StructType)
                ScalaCalls.call(
                    delta,
                    "getIndexedColumns",
                    ScalaCalls.seq(List.of()),
                    delta.configuredDeltaStatsColumnSpec(table),
                    table.dataSchema(),
                    NoMapping$.MODULE$)
            : new StructType();
  }

  String of(DataFile file) {
    ObjectNode all = Json.MAPPER.createObjectNode().put("numRecords", file.rows());
    // delta-rs loses the rows of a file that has bounds for some columns and lacks others.
    if (!add(indexed, List.of(), file, all)) {
      all.remove(List.of(LEAST, LARGEST));
    }
    return all.toString();
  }

  /** Returns whether each field has all the bounds that a reader expects. */
  private boolean add(StructType struct, List<String> outer, DataFile file, ObjectNode all) {
    boolean isComplete = true;
    for (StructField field : struct.fields()) {
      List<String> path = new ArrayList<>(outer);
      path.add(columns.stored(field).name());
      isComplete &=
          field.dataType() instanceof StructType inner
              ? add(inner, path, file, all)
              : add(field.dataType(), path, file.firstLeafIn(path), all);
    }
    return isComplete;
  }

  private boolean add(DataType type, List<String> path, LeafStatistics leaf, ObjectNode all) {
    Long nulls = leaf.nulls();
    if (leaf.path().size() > path.size()) {
      // A leaf's nulls may also be empty lists, or nulls in lists.
      put(all, NULLS, path, nulls != null && nulls == 0 ? nulls : null);
      return true;
    }
    put(all, NULLS, path, nulls);
    if (type.equals(DataTypes.BooleanType)
        || type.equals(DataTypes.BinaryType)
        || (nulls != null && nulls == leaf.entries())) {
      return true;
    }
    Object least = bound(type, leaf.least(), false);
    Object largest = bound(type, leaf.largest(), true);
    put(all, LEAST, path, least);
    put(all, LARGEST, path, largest);
    // Engines disagree on where NaN sorts.
    boolean hasNans = leaf.nans() != null && leaf.nans() > 0;
    return least != null && largest != null && nulls != null && !hasNans;
  }

  private static void put(ObjectNode all, String kind, List<String> path, @Nullable Object value) {
    if (value != null) {
      ObjectNode node = child(all, kind);
      for (String name : path.subList(0, path.size() - 1)) {
        node = child(node, name);
      }
      node.putPOJO(path.get(path.size() - 1), value);
    }
  }

  private static ObjectNode child(ObjectNode node, String name) {
    return node.has(name) ? (ObjectNode) node.get(name) : node.putObject(name);
  }

  /** Null for a value that readers might not parse alike. */
  private @Nullable Object bound(DataType type, @Nullable Object value, boolean isUpper) {
    if (value instanceof String text) {
      return isUpper
          ? StatisticsCollection$.MODULE$.truncateMaxStringAgg(textLength, text)
          : StatisticsCollection$.MODULE$.truncateMinStringAgg(textLength, text);
    } else if (value instanceof Integer day && type.equals(DataTypes.DateType)) {
      return ofFourDigitYear(LocalDate.ofEpochDay(day).toString());
    } else if (value instanceof Long micros && !type.equals(DataTypes.LongType)) {
      // Bounds have whole milliseconds, and not every reader allows for that.
      long millis = Math.floorDiv(micros, 1000) + (isUpper && micros % 1000 != 0 ? 1 : 0);
      String zone = type.equals(DataTypes.TimestampType) ? "Z" : "";
      return ofFourDigitYear(TIME.format(Instant.ofEpochMilli(millis)) + zone);
    } else if (value instanceof BigDecimal decimal) {
      return new RawValue(decimal.toPlainString());
    }
    return value;
  }

  private static @Nullable String ofFourDigitYear(String time) {
    return time.matches("(?!0000)\\d.*") ? time : null;
  }
}
