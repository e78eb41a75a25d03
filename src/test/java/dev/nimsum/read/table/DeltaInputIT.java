package dev.nimsum.read.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.read.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Delta must be set up before Spark starts, so .ci/checks/table-input gives it a JVM of its own.
 */
@EnabledIfSystemProperty(named = "spark.sql.extensions", matches = ".*Delta.*")
class DeltaInputIT extends TableInputCases {
  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.session.timeZone", "UTC",
        "spark.sql.codegen.wholeStage", "false",
        "spark.databricks.delta.snapshotPartitions", "1");
  }

  private Path location() {
    return folder.resolve("a %41+b");
  }

  @Override
  String newName() {
    return "delta.`" + location() + "`";
  }

  @Override
  String provider() {
    return "delta";
  }

  @Override
  String latestSnapshot() {
    return String.valueOf(sql("DESCRIBE HISTORY " + table + " LIMIT 1").first().getLong(0));
  }

  private void create(String columns, String more) {
    sql("CREATE TABLE %s (%s) USING delta %s".formatted(table, columns, more));
  }

  @Override
  RandomEvolution evolution(int seed) {
    create(
        RandomEvolution.COLUMNS,
        "PARTITIONED BY (%s) TBLPROPERTIES ('delta.columnMapping.mode' = '%s')"
            .formatted(seed % 2 == 0 ? "at, tag" : "small, day", seed % 2 == 0 ? "name" : "id"));
    return new RandomEvolution(spark(), table, seed, Map.of(), random -> {});
  }

  @Override
  String deleteInPlace(String condition) {
    sql("ALTER TABLE %s SET TBLPROPERTIES ('delta.enableDeletionVectors' = true)".formatted(table));
    sql("DELETE FROM %s WHERE %s".formatted(table, condition));
    return "deletion vectors";
  }

  @Test
  void aConvertedFolderIsPaddedWidenedAndRestored() throws IOException {
    sql("SELECT smallint(1) ID, 'a' code, 'é/ %=' tag UNION ALL SELECT smallint(2), 'abc', NULL")
        .write()
        .partitionBy("tag")
        .parquet(location().toString());
    sql("CONVERT TO DELTA parquet.`%s` PARTITIONED BY (tag string)".formatted(location()));
    // No statement gives a column with rows this type, but other writers store such texts.
    Path log = location().resolve("_delta_log");
    Path commit = log.resolve("0".repeat(20) + ".json");
    String column = "code\\\",\\\"type\\\":\\\"string\\\",\\\"nullable\\\":true,\\\"metadata\\\":{";
    Files.writeString(
        commit,
        Files.readString(commit)
            .replace(column, column + "\\\"__CHAR_VARCHAR_TYPE_STRING\\\":\\\"char(3)\\\"")
            .replace("\\\"ID\\\"", "\\\"id\\\""));
    try (var copies = Files.newDirectoryStream(log, "*{.crc,checkpoint}*")) {
      for (Path copy : copies) {
        Files.delete(copy);
      }
    }
    DeltaLog.clearCache();
    List<String> rows = List.of("[1,\"a  \",\"é/ %=\"]", "[2,\"abc\",null]");
    assertThat(sameRows(table)).isEqualTo(rows);
    assertThat(sameRows(table, "code=a")).isEqualTo(rows.subList(0, 1));
    assertThat(sameRows(table, "tag=")).isEqualTo(rows.subList(1, 2));

    sql("ALTER TABLE %s SET TBLPROPERTIES ('delta.enableTypeWidening' = true)".formatted(table));
    sql("ALTER TABLE %s ALTER COLUMN id TYPE int".formatted(table));
    sql("INSERT OVERWRITE %s VALUES (70000, 'b', 'x')".formatted(table));
    assertThat(sameRows(table)).hasSize(1);
    DeltaLog delta = DeltaLog.forTable(spark(), location().toString());
    delta.checkpoint();
    sql("RESTORE %s TO VERSION AS OF 2".formatted(table));
    assertThat(sameRows(table)).isEqualTo(rows);
    assertThat(DeltaFiles.replay(delta.unsafeVolatileSnapshot(), delta.newDeltaHadoopConf()))
        .as("the driver's own replay of a checkpoint and a commit")
        .hasSize(2);
  }

  @Test
  void deltaListsTheFilesOfACheckpointWithSidecars() throws IOException {
    create(
        "id int, day date",
        "TBLPROPERTIES ('delta.checkpointPolicy' = 'v2', 'delta.checkpointInterval' = 1, 'delta.columnMapping.mode' = 'id')");
    assertThat(sameRows(table)).isEmpty();
    sql("INSERT INTO %s VALUES (1, DATE '2026-01-01'), (2, NULL)".formatted(table));
    assertThat(sameRows(table)).hasSize(2);
    assertThat(source(table, Engine.AUTO, "id=2").paths()).as("skipped by statistics").hasSize(1);

    List<TableSource> planned = List.of(source(table, Engine.AUTO), source(table, Engine.SQL));
    spark().conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    try {
      sql("INSERT INTO %s VALUES (3, DATE '1000-01-01')".formatted(table));
    } finally {
      spark().conf().unset("spark.sql.parquet.datetimeRebaseModeInWrite");
    }
    for (TableSource source : planned) {
      assertThat(rows(source.open().batches())).hasSize(2);
      assertThat(source.snapshot()).isEqualTo("1");
    }
    assertThat(whySql(table)).contains("dates");
  }
}
