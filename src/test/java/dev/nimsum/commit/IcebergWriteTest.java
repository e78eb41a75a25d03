package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.spark.SparkCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergWriteTest extends DirectWriteCases {
  @TempDir static Path lake;

  @Override
  protected Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    Map.of("disk", lake.toString(), "store", "store://disk" + lake)
        .forEach(
            (name, place) -> {
              String key = "spark.sql.catalog." + name;
              settings.put(key, SparkCatalog.class.getName());
              settings.put(key + ".type", "hadoop");
              settings.put(key + ".cache-enabled", "false");
              settings.put(key + ".warehouse", place);
            });
    return settings;
  }

  @Override
  String provider() {
    return "iceberg";
  }

  @Override
  String nameOf(String folder, boolean isOnStore) {
    return (isOnStore ? "store" : "disk") + ".games." + folder;
  }

  @Override
  Path warehouse() {
    return lake.resolve("games");
  }

  @Override
  String evolvable() {
    return "TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')";
  }

  @Override
  List<String> launcherOptions() {
    List<String> options = new ArrayList<>(List.of("--jars", jarOf(SparkCatalog.class)));
    settings().forEach((key, value) -> options.add("--conf=" + key + "=" + value));
    return options;
  }

  private Table loaded(String name) {
    try {
      return Spark3Util.loadIcebergTable(spark(), name);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  List<String> committedFiles() {
    Table loaded = loaded(table);
    List<String> files = new ArrayList<>();
    for (var snapshot : loaded.snapshots()) {
      for (DataFile file : snapshot.addedDataFiles(loaded.io())) {
        files.add(file.location().replace("store://disk", ""));
      }
    }
    return files;
  }

  @Override
  List<String> lastCommit(String name) {
    var snapshot = loaded(name).currentSnapshot();
    return List.of("" + snapshot.snapshotId(), snapshot.summary().toString());
  }

  /** By their partitions. */
  private Map<String, DataFile> filesOf(String name) throws IOException {
    Map<String, DataFile> files = new HashMap<>();
    try (var tasks = loaded(name).newScan().includeColumnStats().planFiles()) {
      for (FileScanTask task : tasks) {
        var values = task.file().partition();
        String partition = values.get(0, Object.class) == null ? "none" : values.toString();
        assertThat(files.put(partition + values.get(1, Object.class), task.file())).isNull();
      }
    }
    return files;
  }

  @Test
  void aNewTableHasTheRowsPropertiesAndStatisticsThatIcebergWouldGiveIt() throws Exception {
    labelBoth(input(ALL_TYPES), "--partition-by=tag,day");

    assertThat(loaded(table).properties()).isEqualTo(loaded(twin).properties());
    assertThat(loaded(table).schema().asStruct()).isEqualTo(loaded(twin).schema().asStruct());
    Map<String, DataFile> theirs = filesOf(twin);
    Map<String, DataFile> ours = filesOf(table);
    assertThat(ours.keySet()).hasSize(10).isEqualTo(theirs.keySet());
    ours.forEach(
        (partition, file) -> {
          DataFile other = theirs.get(partition);
          assertThat(file.recordCount()).isEqualTo(other.recordCount());
          assertThat(file.valueCounts()).isEqualTo(other.valueCounts());
          assertThat(file.nullValueCounts()).isEqualTo(other.nullValueCounts());
          assertThat(file.nanValueCounts()).isEqualTo(other.nanValueCounts());
          assertThat(file.lowerBounds()).isEqualTo(other.lowerBounds());
          assertThat(file.upperBounds()).isEqualTo(other.upperBounds());
          assertThat(file.columnSizes().keySet()).isEqualTo(other.columnSizes().keySet());
          String fields =
              "SELECT name, field_id, type, type_length, repetition_type FROM parquet_schema('%s') OFFSET 1";
          assertThat(Duck.query(fields.formatted(file.location())))
              .isEqualTo(Duck.query(fields.formatted(other.location())));
        });
  }

  @Test
  void theTablesPropertiesAreFollowed() throws Exception {
    Path elsewhere = folder.resolve("else where");
    create(
        "id long, text string, pile long, " + LABELS,
        """
        TBLPROPERTIES ('format-version' = '3', 'write.data.path' = '%s',
          'write.parquet.compression-codec' = 'gzip', 'write.target-file-size-bytes' = '3000000',
          'write.metadata.metrics.default' = 'counts', 'write.metadata.metrics.column.pile' = 'none',
          'write.metadata.metrics.column.text' = 'truncate(3)')
        """
            .formatted(elsewhere));

    labelDirectly(
        APPEND,
        input("SELECT i id, md5(i::TEXT) \"text\", 'nim' variant, i pile FROM range(200000) r(i)"));

    Table loaded = loaded(table);
    assertThat(loaded.currentSnapshot().addedDataFiles(loaded.io()))
        .hasSizeGreaterThan(1)
        .allSatisfy(
            file -> {
              assertThat(Path.of(file.location()))
                  .hasParent(elsewhere)
                  .hasSize(file.fileSizeInBytes());
              assertThat(file.fileSizeInBytes()).isLessThan(3_000_000);
              Metrics own =
                  ParquetUtil.fileMetrics(
                      loaded.io().newInputFile(file), MetricsConfig.forTable(loaded));
              assertThat(file.valueCounts()).isEqualTo(own.valueCounts()).doesNotContainKey(3);
              assertThat(file.upperBounds()).isEqualTo(own.upperBounds()).containsOnlyKeys(2);
              assertThat(
                      Duck.query(
                          "SELECT compression, coalesce(dictionary_page_offset, data_page_offset) FROM parquet_metadata('%s') WHERE column_id = 0"
                              .formatted(file.location())))
                  .isEqualTo(file.splitOffsets().stream().map(at -> "GZIP|" + at).toList());
            });
    assertThat(lines("SELECT count(DISTINCT id), count(DISTINCT _row_id) FROM " + table))
        .containsExactly("200000|200000");
  }

  @Test
  @EnabledIfSystemProperty(named = "tables", matches = "all", disabledReason = "takes a minute")
  void bothPathsAgreeAfterThePartitionsHaveChanged() {
    onBoth(
        "CREATE TABLE $T (id int, day string, %s) USING iceberg PARTITIONED BY (variant) TBLPROPERTIES ('format-version' = '1')"
            .formatted(LABELS));
    labelBoth(APPEND, days("1, 'mon'", "2, 'tue'"));
    for (String name : List.of(table, twin)) {
      loaded(name).updateSpec().removeField("variant").addField("day").commit();
    }
    labelBoth(APPEND, days("3, 'mon'", "4, ''", "5, NULL"));

    Object[] monday = {REPLACE, days("6, 'mon'"), "--where=day=mon"};
    labelThroughSql("share their files", monday);
    compare(monday);
    labelBoth(REPLACE, days("7, ''"), "--where=day=");
    assertThat(ids()).containsExactly("2", "6", "7");
  }

  @ParameterizedTest
  @EnabledIfSystemProperty(named = "tables", matches = "all", disabledReason = "takes a minute")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TBLPROPERTIES ('write.format.default' = 'avro')                         | write.format.default
          TBLPROPERTIES ('write.parquet.bloom-filter-enabled.column.id' = 'true') | bloom-filter
          TBLPROPERTIES ('write.object-storage.enabled' = 'true')                 | object-storage
          PARTITIONED BY (truncate(2, day))                                       | no plain column
          """)
  void whatNimsumDoesNotDoIsLeftToSql(String clause, String reason) {
    create("id int, day string, " + LABELS, clause);
    labelThroughSql(reason, APPEND, days("1, 'mon'"));
    assertThat(ids()).containsExactly("1");
  }

  @Test
  void aBranchAndASortOrderAreLeftToSql() {
    labelDirectly(days("1, 'mon'"));
    loaded(table).updateProperties().set("write.wap.enabled", "true").commit();
    spark().conf().set("spark.wap.branch", "audit");
    try {
      labelThroughSql("spark.wap.branch", APPEND, days("2, 'tue'"));
    } finally {
      spark().conf().unset("spark.wap.branch");
    }
    assertThat(summary().path("output_snapshot").asLong())
        .isEqualTo(loaded(table).snapshot("audit").snapshotId());
    label(table + ".branch_audit", APPEND, days("4, 'thu'")).exits(0);
    assertThat(summary().path("engine_reason").asText()).contains("main branch");
    loaded(table).replaceSortOrder().asc("id").commit();
    labelThroughSql("sort order", APPEND, days("3, 'wed'"));

    assertThat(ids()).containsExactly("1", "3");
  }

  /** Nothing in its log then shows that the first run's file is the table's. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filesStayIfTheirRunHasLeftItsNotesAndItsSnapshotHasExpired(boolean keepsEarlierLog)
      throws Exception {
    table = nameOf(location().getFileName().toString(), true);
    labelDirectly(days("1, 'mon'"));
    Path notes = folder.resolve("notes");
    FakeStore.onRename =
        (from, to) -> {
          if (to.getName().startsWith("after-")) {
            FileUtils.copyDirectory(
                location().resolve("_nimsum").toFile(),
                notes.toFile(),
                file -> file.getPath().contains("pending-"));
          }
        };
    labelDirectly(APPEND, days("2, 'tue'"));
    stopMeddling();
    FileUtils.copyDirectory(notes.toFile(), location().resolve("_nimsum").toFile());
    assertThat(Snapshot.of(notes).keySet()).anyMatch(note -> note.contains("/commit-"));
    sql(
        "INSERT INTO "
            + table
            + " (id, day, variant, params, pile, winner, grundy) VALUES (3, '', '', '', 0, '', 0)");
    if (keepsEarlierLog) {
      dropSecondSnapshot();
    } else {
      loaded(table).expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    }

    labelDirectly(APPEND, days("4, 'wed'"));

    assertThat(ids()).containsExactly("1", "2", "3", "4");
    try (var left = Files.list(location().resolve("_nimsum"))) {
      assertThat(left).hasSize(1);
    }
  }

  /** As PyIceberg expires it, which unlike the Java library keeps the log before it. */
  private void dropSecondSnapshot() throws Exception {
    TableOperations operations = ((HasTableOperations) loaded(table)).operations();
    TableMetadata before = operations.refresh();
    JsonNode after = new ObjectMapper().readTree(TableMetadataParser.toJson(before));
    ((ArrayNode) after.get("snapshots")).remove(1);
    ((ArrayNode) after.get("snapshot-log")).remove(1);
    operations.commit(before, TableMetadataParser.fromJson(after.toString()));
  }
}
