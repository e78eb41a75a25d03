package dev.nimsum.commit.delta;

import dev.nimsum.commit.direct.SessionSettings;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.read.table.ScalaCalls;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.Protocol;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** All that a Delta table may ask of nimsum's writer. Each check throws {@link NeedsSql}. */
final class DeltaDemands {
  private static final Pattern RELEASES = Pattern.compile("(3\\.3|4\\.[0-3])\\.\\d+.*");
  private static final int NEWEST_WRITER = 7;

  /** Delta's commit sees to these, or they ask nothing unless a property or a column uses them. */
  private static final Set<String> FEATURES =
      Set.of(
          "allowColumnDefaults",
          "appendOnly",
          "changeDataFeed",
          "checkConstraints",
          "columnMapping",
          "deletionVectors",
          "domainMetadata",
          "generatedColumns",
          "identityColumns",
          "inCommitTimestamp",
          "invariants",
          "rowTracking",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck");

  /** As KEY=VALUE. A change feed needs no files of its own where whole files come and go. */
  private static final Pattern FOLLOWED =
      Pattern.compile(
          """
          (?xis) delta\\.(
              .*=false
            | (checkpoint|columnMapping\\.|dataSkipping|inCommitTimestamp|rowTracking).*
            | enable(ChangeDataFeed|DeletionVectors|InCommitTimestamps|RowTracking|TypeWidening)=.*
            | (appendOnly|enableExpiredLogCleanup|isolationLevel|\\w*RetentionDuration)=.*)
          """);

  private static final Pattern SESSION_WRITES =
      Pattern.compile(
          "spark\\.sql\\.files\\.maxRecordsPerFile|spark\\.databricks\\.delta\\.((optimizeWrite|autoCompact)\\.enabled|write\\.txn.*)");

  /** The notes of a column that mean something to Spark or Delta, and those that are followed. */
  private static final Pattern TELLING_NOTE = Pattern.compile("delta\\..*|__.*|[A-Z]+_DEFAULT");

  private static final Pattern FOLLOWED_NOTE =
      Pattern.compile("delta\\.(columnMapping\\.(id|physicalName)|typeChanges)");

  private DeltaDemands() {}

  static void checkLibrary() {
    String release = io.delta.package$.MODULE$.VERSION();
    NeedsSql.when(!RELEASES.matcher(release).matches(), "nimsum does not know Delta %s", release);
  }

  static void check(DeltaLog log, Protocol protocol) {
    NeedsSql.when(
        !ScalaCalls.javaMap(log.options()).isEmpty(),
        "the output table has its own settings for storage");
    NeedsSql.when(
        protocol.minWriterVersion() > NEWEST_WRITER,
        "the output table has the writer version %d",
        protocol.minWriterVersion());
    for (String feature : ScalaCalls.<String>list(protocol, "writerFeatureNames")) {
      NeedsSql.when(!FEATURES.contains(feature), "the output table has the feature %s", feature);
    }
  }

  static void check(SparkSession session, Metadata table) {
    SessionSettings.checkNone(session, SESSION_WRITES);
    for (var property : ScalaCalls.javaMap(table.configuration()).entrySet()) {
      String key = property.getKey();
      NeedsSql.when(key.startsWith("delta.constraints."), "the output table has constraints");
      NeedsSql.when(
          key.matches("(?i)(delta|parquet|fs)\\..*")
              && !FOLLOWED.matcher(key + "=" + property.getValue()).matches(),
          "the output table has the property %s",
          key);
    }
    checkNotes(table.schema());
  }

  private static void checkNotes(DataType type) {
    if (type instanceof ArrayType array) {
      checkNotes(array.elementType());
    } else if (type instanceof MapType map) {
      checkNotes(map.keyType());
      checkNotes(map.valueType());
    } else if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        for (String note : ScalaCalls.javaMap(field.metadata().map()).keySet()) {
          NeedsSql.when(
              TELLING_NOTE.matcher(note).matches() && !FOLLOWED_NOTE.matcher(note).matches(),
              "the column %s of the output table has %s",
              field.name(),
              note);
        }
        checkNotes(field.dataType());
      }
    }
  }
}
