package dev.nimsum.commit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.spark.actions.SparkActions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergTest extends SqlSuite {
  @TempDir static Path folder;

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.lake",
        "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type",
        "hadoop",
        "spark.sql.catalog.lake.cache-enabled",
        "false",
        "spark.sql.catalog.lake.warehouse",
        folder.resolve("lake").toString());
  }

  @Test
  void labelsOneTableIntoAnother() throws Exception {
    sql(
        """
        CREATE TABLE lake.games.positions USING iceberg AS SELECT * FROM VALUES
          (1, 'nim', array(3, 4, 5)), (2, 'bash:3', array(8)), (3, 'nim', array(1)),
          (4, 'nim', array(-1)) AS t(id, variant, piles)
        """);
    // The row stays in a data file of the first snapshot, so only a true reader leaves it out.
    sql("DELETE FROM lake.games.positions WHERE id = 3");
    String labels =
        """
        SELECT * FROM VALUES
          (1, 'nim', NULL, array(3, 4, 5), 'first', 2L),
          (2, 'subtraction', '1..3', array(8), 'second', 0L)
        AS t(id, variant, params, piles, winner, grundy)
        """;

    label("--rejects=" + folder.resolve("rejects.jsonl")).exits(3);
    assertRows(labels, sql("SELECT * FROM lake.games.labels ORDER BY id"));
    assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
        .singleElement()
        .asString()
        .contains("lake.games.positions", "negative_pile");

    assertThat(label("--fail-fast").exits(2).err()).contains("--overwrite");
    label("--fail-fast", "--overwrite").exits(2);
    assertRows(labels, sql("SELECT * FROM lake.games.labels ORDER BY id"));

    sql("DELETE FROM lake.games.positions WHERE id > 1");
    label("--fail-fast", "--overwrite").exits(0);
    assertRows(labels + "WHERE id = 1", sql("SELECT * FROM lake.games.labels"));
    assertThat(sql("SELECT * FROM lake.games.labels.snapshots").count())
        .as("the replaced labels stay in the table's history")
        .isEqualTo(2);
  }

  @Test
  void partitionsAreNotOverwrittenWhereFilesOfAnEarlierPartitioningWouldStay() throws Exception {
    Path input = Files.writeString(folder.resolve("day.csv"), "day,variant,piles\nmon,nim,1 2\n");
    Object[] day = {
      "label",
      "--input",
      input,
      "--output-table=lake.games.days",
      "--fail-fast",
      "--mode=overwrite-partitions",
      "--partition-by=variant"
    };
    Cli.run(day).exits(0);
    day[day.length - 1] = "--where=day=mon";
    Table table = Spark3Util.loadIcebergTable(spark(), "lake.games.days");
    table.updateSpec().addField("day").commit();

    assertThat(Cli.run(day).exits(2).err()).contains("rewrite_data_files");
    SparkActions.get(spark()).rewriteDataFiles(table).option("rewrite-all", "true").execute();
    Cli.run(day).exits(0);
    assertThat(sql("SELECT * FROM lake.games.days").count()).isEqualTo(1);
  }

  private static Cli.Result label(String... options) {
    String tables = "label --input-table lake.games.positions --output-table lake.games.labels";
    return Cli.run(Stream.concat(Stream.of(tables.split(" ")), Stream.of(options)).toArray());
  }
}
