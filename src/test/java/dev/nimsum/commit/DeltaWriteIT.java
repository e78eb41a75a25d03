package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Json;
import dev.nimsum.testing.Cli;
import io.delta.storage.LogStore;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Delta must be set up before Spark starts, so .ci/checks/table-output gives it a JVM of its own.
 */
@EnabledIfSystemProperty(named = "spark.sql.extensions", matches = ".*Delta.*")
class DeltaWriteIT extends DirectWriteCases {
  private static final String CATALOG = "org.apache.spark.sql.delta.catalog.DeltaCatalog";

  @TempDir static Path lake;

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.spark_catalog", CATALOG,
        "spark.sql.sources.default", "delta",
        "spark.sql.session.timeZone", "UTC",
        "spark.sql.codegen.wholeStage", "false",
        "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
        "spark.databricks.delta.snapshotPartitions", "1",
        "fs.AbstractFileSystem.store.impl", FakeStore.Context.class.getName());
  }

  @Override
  String provider() {
    return "delta";
  }

  @Override
  String nameOf(String folder, boolean isOnStore) {
    return "delta.`" + (isOnStore ? "store://disk" : "") + lake.resolve(folder) + "`";
  }

  @Override
  Path warehouse() {
    return lake;
  }

  @Override
  String evolvable() {
    return "TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.enableDeletionVectors' = 'true')";
  }

  @Override
  List<String> launcherOptions() {
    return List.of(
        "--jars=" + jarOf(DeltaLog.class) + "," + jarOf(LogStore.class),
        "--conf=spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
        "--conf=spark.sql.catalog.spark_catalog=" + CATALOG);
  }

  @Override
  void forgetTables() {
    DeltaLog.clearCache();
  }

  private static List<JsonNode> additions(Path table) throws IOException {
    List<JsonNode> additions = new ArrayList<>();
    for (var file : Snapshot.of(table.resolve("_delta_log")).keySet()) {
      if (file.matches("\\d+\\.json")) {
        Json.MAPPER
            .readerFor(JsonNode.class)
            .<JsonNode>readValues(table.resolve("_delta_log").resolve(file).toFile())
            .forEachRemaining(action -> additions.add(action.get("add")));
      }
    }
    additions.removeIf(action -> action == null);
    return additions;
  }

  @Override
  List<String> committedFiles() throws IOException {
    return additions(location()).stream()
        .map(add -> location() + "/" + URI.create(add.get("path").asText()).getPath())
        .toList();
  }

  @Override
  List<String> lastCommit(String name) {
    Row last = sql("DESCRIBE HISTORY " + name + " LIMIT 1").first();
    return List.of("" + last.getAs("version"), "" + last.getAs("userMetadata"));
  }

  private static Map<JsonNode, JsonNode> statisticsByPartition(Path table) throws IOException {
    Map<JsonNode, JsonNode> files = new HashMap<>();
    for (JsonNode add : additions(table)) {
      JsonNode statistics = Json.MAPPER.readTree(add.get("stats").asText());
      assertThat(files.put(add.get("partitionValues"), statistics)).isNull();
    }
    return files;
  }

  @Test
  void aNewTableHasTheRowsAndStatisticsThatDeltaWouldGiveIt() throws Exception {
    String ascii = ALL_TYPES.replace("é😀", "+");
    labelBoth(input(ascii), "--partition-by=tag,day");

    assertThat(lines("SHOW TBLPROPERTIES " + table)).isEqualTo(lines("SHOW TBLPROPERTIES " + twin));
    Map<JsonNode, JsonNode> theirs = statisticsByPartition(Path.of(location() + "twin"));
    for (JsonNode statistics : theirs.values()) {
      if (statistics.at("/maxValues/ratio").asText().equals("NaN")) {
        ((ObjectNode) statistics).remove(List.of("minValues", "maxValues"));
      }
    }
    assertThat(statisticsByPartition(location())).hasSize(8).isEqualTo(theirs);
  }

  @Test
  void theTablesPropertiesAreFollowed() throws Exception {
    create(
        "id int, day string, pile int, " + LABELS,
        """
        PARTITIONED BY (day) TBLPROPERTIES ('delta.columnMapping.mode' = 'id',
          'delta.dataSkippingStatsColumns' = 'pile', 'delta.enableChangeDataFeed' = 'true',
          'delta.enableRowTracking' = 'true', 'delta.enableInCommitTimestamps' = 'true')
        """);
    labelDirectly(APPEND, days("1, 'mon'", "2, 'tue'"));
    labelDirectly(REPLACE, days("3, 'mon'"), "--where=day=mon");

    assertThat(lines("SELECT id, _change_type FROM table_changes('%s', 2)".formatted(table)))
        .containsExactlyInAnyOrder("1|delete", "3|insert");
    assertThat(lines("SELECT DISTINCT _metadata.row_id FROM " + table)).hasSize(2);
    assertThat(
            sql("DESCRIBE HISTORY " + table).first().<Object>getAs("operationMetrics").toString())
        .contains("numOutputRows -> 1");
    for (JsonNode add : additions(location())) {
      assertThat(Json.MAPPER.readTree(add.get("stats").asText()).get("minValues")).hasSize(1);
    }
    assertThat(spark().table(table).where("pile > 1").inputFiles()).isEmpty();
  }

  /**
   * nimsum reads the first kind of checkpoint itself, and asks Delta for the files in the other.
   */
  @ParameterizedTest
  @ValueSource(strings = {"classic", "v2"})
  void aDayIsReplacedWhoseFilesAreInACheckpoint(String kind) {
    create(
        "id int, day date, pile int, " + LABELS,
        "PARTITIONED BY (day) TBLPROPERTIES ('delta.checkpointInterval' = '1', 'delta.checkpointPolicy' = '%s')"
            .formatted(kind));
    labelDirectly(APPEND, days("1, DATE '2026-03-01'", "2, DATE '2026-03-02'", "3, NULL"));

    labelDirectly(
        REPLACE, days("4, DATE '2026-03-01'", "5, NULL"), "--where=day=2026-03-01", "--where=day=");

    assertThat(ids()).containsExactly("2", "4", "5");
  }

  @Test
  void aWriteToTheReplacedDayMeanwhileIsAConflict() throws Exception {
    table = nameOf(location().getFileName().toString(), true);
    labelDirectly(days("1, DATE '2026-03-01'"), "--partition-by=day");
    String other = "INSERT INTO %1$s SELECT * FROM %1$s".formatted(table);

    Cli.Result late =
        labelWhile(other, REPLACE, days("2, DATE '2026-03-01'"), "--where=day=2026-03-01");

    assertThat(late.exits(4).err()).contains("concurrent");
    assertThat(ids()).containsExactly("1", "1");
    assertNoStrayFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          day string     | TBLPROPERTIES ('delta.autoOptimize.optimizeWrite' = 'true') | optimizeWrite
          day varchar(3) | ''                                                          | VARCHAR
          day string     | CLUSTER BY (day)                                            | clustering
          """)
  void whatNimsumDoesNotDoIsLeftToSql(String day, String clause, String reason) {
    create("id int, pile int, " + day + ", " + LABELS, clause);
    labelThroughSql(reason, APPEND, days("1, 'mon'"));
  }

  @Test
  void constraintsAndAppendOnlyStillHold() throws Exception {
    table = location().getFileName().toString();
    labelDirectly(days("1, 'mon'"));
    sql("ALTER TABLE " + table + " SET TBLPROPERTIES ('delta.appendOnly' = 'true')");
    assertThat(label(table, "--overwrite", days("2, 'mon'")).exit()).isNotZero();
    labelDirectly(APPEND, days("3, 'mon'"));

    sql("ALTER TABLE " + table + " ADD CONSTRAINT small CHECK (id < 5)");
    assertThat(label(table, APPEND, days("7, 'mon'")).exit()).isNotZero();

    assertThat(ids()).containsExactly("1", "3");
  }
}
