package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.Spark3Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergRerunTest extends TableRerunCases {
  @TempDir static Path warehouse;

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.ice.type", "hadoop",
        "spark.sql.catalog.ice.warehouse", warehouse.toString());
  }

  @Override
  String provider() {
    return "iceberg";
  }

  @Override
  String qualified(String name) {
    return "ice.games." + name;
  }

  @Test
  void aMonthIsNotReplacedByOneOfItsDays() {
    create(table, "id int, day date, " + LABELS, "PARTITIONED BY (months(day))");
    label(
            APPEND,
            input("all", "1, DATE '2026-03-01'", "2, DATE '2026-03-02'", "3, DATE '2026-04-01'"))
        .exits(0);
    String again = input("again", "4, DATE '2026-03-01'");
    assertThat(label(PARTITIONS, again).exits(2).err()).contains("--mode replace");
    label(REPLACE, again, "--where=day=2026-03-01").exits(0);
    assertThat(ids()).containsExactly("2", "3", "4");
  }

  @Test
  void aRunIsRememberedAfterItsSnapshotExpiresButNotAfterARollback() throws Exception {
    String first = input("first", "1, 'mon'");
    String second = input("second", "2, 'tue'");
    label(APPEND, first).exits(0);
    Table loaded = Spark3Util.loadIcebergTable(spark(), table);
    long withFirst = loaded.currentSnapshot().snapshotId();
    label(APPEND, second).exits(0);
    loaded.manageSnapshots().rollbackTo(withFirst).commit();
    label(APPEND, second).exits(0);
    loaded.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    label(APPEND, first).exits(0);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aMendedRowThatIsRolledBackCanBeAddedAgain() throws Exception {
    Path input = Files.writeString(folder.resolve("in.csv"), "id,variant,pile\n1,nim,1\n2,nmi,1");
    Path rejects = folder.resolve("bad.jsonl");
    Cli.run("label", "--input", input, "--output-table", table, "--rejects", rejects).exits(3);
    Table loaded = Spark3Util.loadIcebergTable(spark(), table);
    long before = loaded.currentSnapshot().snapshotId();
    Files.writeString(rejects, Files.readString(rejects).replace("nmi", "nim"));
    label(APPEND, "--input", rejects).exits(0);
    loaded.manageSnapshots().rollbackTo(before).commit();
    label(APPEND, "--input", rejects).exits(0);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aNewTableGetsNoPartitionForEachInstant() {
    label(REPLACE, input("in", "1, TIMESTAMP '2026-03-01 10:00:00'"), "--where=day=2026-03-01")
        .exits(0);
    assertThat(lines("SELECT partition.* FROM " + table + ".partitions")).containsExactly("nim");
  }

  @Test
  void theCompressionIsTheOneAskedFor() {
    for (String codec : List.of("gzip", "snappy")) {
      label("--overwrite", input("in", "1, 'mon'"), "--compression", codec).exits(0);
      String file = lines("SELECT file_path FROM " + table + ".files").get(0);
      assertThat(Duck.query("SELECT DISTINCT compression FROM parquet_metadata('" + file + "')"))
          .containsExactly(codec.toUpperCase(Locale.ROOT));
    }
  }

  @Test
  void aChangelogIsAnInput() {
    String positions = newName();
    create(positions, "id int, variant string, pile int", "");
    sql("INSERT INTO " + positions + " VALUES (1, 'nim', 1)");
    sql("INSERT INTO " + positions + " VALUES (2, 'nim', 1)");
    create(table, "id int, " + LABELS, "");
    label("--overwrite", "--input-table", positions + ".changes", "--where=_change_type=INSERT")
        .exits(0);
    assertThat(ids()).containsExactly("1", "2");
    assertThat(
            Cli.run("label", "--input-table", positions + ".changes", "--output=-")
                .exits(0)
                .lines())
        .hasSize(3);
  }
}
