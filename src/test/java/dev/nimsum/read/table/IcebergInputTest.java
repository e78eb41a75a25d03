package dev.nimsum.read.table;

import static org.apache.iceberg.expressions.Expressions.bucket;
import static org.apache.iceberg.expressions.Expressions.ref;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.read.Engine;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.spark.SparkCatalog;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergInputTest extends TableInputCases {
  @TempDir static Path warehouse;
  private int tables;

  /** Stands for a catalog with rules of its own. */
  public static final class Guarded extends SparkCatalog {}

  /** Has files under a scheme that Hadoop does not know, in a place that only its catalog does. */
  public static final class Vault extends HadoopFileIO {
    @Override
    public InputFile newInputFile(String location, long length) {
      String local = location.replace("vault://store", properties().get("vault"));
      return new Named(location, super.newInputFile(local, length));
    }

    private record Named(String location, InputFile file) implements InputFile {
      @Override
      public long getLength() {
        return file.getLength();
      }

      @Override
      public SeekableInputStream newStream() {
        return file.newStream();
      }

      @Override
      public boolean exists() {
        return file.exists();
      }
    }
  }

  @Override
  protected Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    Map.of("lake", SparkCatalog.class, "vault", SparkCatalog.class, "guarded", Guarded.class)
        .forEach(
            (name, type) -> {
              String key = "spark.sql.catalog." + name;
              settings.put(key, type.getName());
              settings.put(key + ".type", "hadoop");
              settings.put(key + ".cache-enabled", "false");
              settings.put(key + ".warehouse", warehouse.resolve("a %41+b").toString());
            });
    settings.put("spark.sql.catalog.vault.io-impl", Vault.class.getName());
    settings.put("spark.sql.catalog.vault.vault", warehouse.toString());
    settings.put("spark.sql.session.timeZone", "UTC");
    settings.put("spark.sql.codegen.wholeStage", "false");
    return settings;
  }

  @Override
  String newName() {
    return "lake.games.t" + ++tables;
  }

  @Override
  String provider() {
    return "iceberg";
  }

  private Table iceberg() {
    try {
      var catalog = (TableCatalog) spark().sessionState().catalogManager().catalog("lake");
      return ((SparkTable) catalog.loadTable(Identifier.of(new String[] {"games"}, "t" + tables)))
          .table();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  String latestSnapshot() {
    return String.valueOf(iceberg().currentSnapshot().snapshotId());
  }

  private void create(String columns, String more) {
    sql("CREATE TABLE %s (%s) USING iceberg %s".formatted(table, columns, more));
  }

  private void insert(String rows) {
    sql("INSERT INTO %s VALUES %s".formatted(table, rows));
  }

  @Override
  RandomEvolution evolution(int seed) {
    create(RandomEvolution.COLUMNS, "");
    // A partition field that is named after its column keeps that name from other columns.
    iceberg().updateSpec().addField("p0", ref(seed % 2 == 0 ? "tag" : "at")).commit();
    return new RandomEvolution(
        spark(),
        table,
        seed,
        Map.of(
            "int",
            "bigint",
            "float",
            "double",
            "decimal(7,2)",
            "decimal(12,2)",
            "decimal(17,3)",
            "decimal(30,3)"),
        random -> {
          Table evolving = iceberg();
          UpdatePartitionSpec change = evolving.updateSpec();
          evolving.spec().fields().stream().map(PartitionField::name).forEach(change::removeField);
          // The columns that are never dropped have the ids from 2 on.
          String column = evolving.schema().findColumnName(2 + random.nextInt(4));
          String name = "p" + evolving.specs().size();
          (random.nextInt(3) == 0
                  ? change.addField(name, bucket(column, 2))
                  : change.addField(name, ref(column)))
              .commit();
        });
  }

  @Override
  String deleteInPlace(String condition) {
    iceberg().updateProperties().set("write.delete.mode", "merge-on-read").commit();
    sql("DELETE FROM %s WHERE %s".formatted(table, condition));
    return "delete files";
  }

  @Test
  void filesOfOtherToolsAreReadByTheirNamesAndPartitions() throws IOException {
    create(
        "id bigint, day date, time timestamp, piles array<bigint>, nest struct<a: int, b: string>, more map<int, int>",
        "PARTITIONED BY (day) TBLPROPERTIES ('format-version' = '3')");
    assertThat(sameRows(table)).isEmpty();
    assertThat(source(table, Engine.AUTO).snapshot()).isNull();
    String rows =
        "SELECT int(id) id, timestamp_millis(id * 999999999999 - 1500000000001) time, array(id, 2) piles, named_struct('b', 'x', 'z', 0, 'a', tinyint(id)) nest, map(1, int(id)) more FROM range(3)";
    addFile(rows, "INT96", false, "day=2026-01-01");
    addFile(rows, "TIMESTAMP_MILLIS", false, "day=2026-01-02");
    assertThat(whySql(table)).contains("name mapping");

    Table iceberg = iceberg();
    String mapping = NameMappingParser.toJson(MappingUtil.create(iceberg.schema()));
    iceberg.updateProperties().set("schema.name-mapping.default", mapping).commit();
    iceberg
        .updateSchema()
        .renameColumn("nest.b", "c")
        .renameColumn("piles", "heaps")
        .addColumn("variant", Types.StringType.get(), Literal.of("nim"))
        .addColumn("cost", Types.DecimalType.of(20, 1), Literal.of(new BigDecimal("-2.5")))
        .commit();
    assertThat(sameRows(table))
        .hasSize(6)
        .contains(
            "[1,\"2026-01-01\",\"1954-02-26T23:06:39.998Z\",[1,2],{\"a\":1,\"c\":\"x\"},{\"1\":1},\"nim\",-2.5]");
    assertThat(sameRows(table, "day=2026-01-02", "variant=nim")).hasSize(3);
    sql("CREATE TEMPORARY VIEW renamed AS SELECT variant AS game, heaps FROM " + table);
    assertThat(rows(source("renamed", Engine.AUTO, "game=nim").open().batches())).hasSize(6);

    // Iceberg's own reader fails on such a list without ids, so the same rows are the measure.
    addFile(rows, "TIMESTAMP_MICROS", true, "day=2026-01-03");
    assertThat(rows(source(table, Engine.AUTO, "day=2026-01-03").open().batches()))
        .map(row -> row.replace("2026-01-03", "2026-01-01"))
        .isEqualTo(sameRows(table, "day=2026-01-01"));
  }

  private void addFile(String rows, String timestamps, boolean isLegacy, String partition)
      throws IOException {
    var session = spark().newSession();
    session.conf().set("spark.sql.parquet.outputTimestampType", timestamps);
    session.conf().set("spark.sql.parquet.writeLegacyFormat", isLegacy);
    Path written = folder.resolve(timestamps);
    session.sql(rows).coalesce(1).write().parquet(written.toString());
    try (var files = Files.newDirectoryStream(written, "part-*")) {
      Path file = files.iterator().next();
      addFile(file.toString(), Files.size(file), partition, 3);
    }
  }

  private void addFile(String location, long bytes, String partition, int rows) {
    Table iceberg = iceberg();
    iceberg
        .newAppend()
        .appendFile(
            DataFiles.builder(iceberg.spec())
                .withPath(location)
                .withPartitionPath(partition)
                .withFileSizeInBytes(bytes)
                .withRecordCount(rows)
                .build())
        .commit();
  }

  @Test
  void filesAreOpenedByTheTablesOwnFileIo() throws IOException {
    create("id bigint, day string", "PARTITIONED BY (day)");
    sql("INSERT INTO %s SELECT id, 'mon' FROM range(5000)".formatted(table));
    Path file = Path.of(sql("SELECT _file FROM " + table).first().getString(0));
    long bytes = Files.size(Files.copy(file, warehouse.resolve("kept.parquet")));
    addFile("vault://store/kept.parquet", bytes, "day=tue", 5000);
    assertThat(sameRows(table.replace("lake", "vault"))).hasSize(10_000);
  }

  @Test
  void uuidsAndFixedBytesGetSparksTypes() throws IOException {
    create("id int", "");
    iceberg()
        .updateSchema()
        .addColumn("key", Types.UUIDType.get())
        .addColumn("code", Types.FixedType.ofLength(2))
        .commit();
    String key = "f0e1d2c3-0000-4000-8000-0000000000ff";
    insert(
        "(1, '%s', X'00FF'), (2, NULL, NULL), (3, '0%s', X'0000')"
            .formatted(key, key.substring(1)));
    assertThat(sameRows(table)).hasSize(3);
    assertThat(sameRows(table, "key=" + key)).hasSize(1);
  }

  @Test
  void branchesAndTagsGiveTheirOwnRowsAndSnapshots() throws IOException {
    create("a int, b int", "TBLPROPERTIES ('write.wap.enabled' = 'true')");
    insert("(1, 10)");
    String first = latestSnapshot();
    long id = Long.parseLong(first);
    iceberg().manageSnapshots().createTag("old", id).createBranch("audit", id).commit();
    insert("(2, 20)");
    iceberg().updateSchema().renameColumn("a", "c").commit();
    iceberg().updateSchema().renameColumn("b", "a").commit();

    assertThat(sameRows(table, "a=10")).containsExactly("[1,10]");
    for (String past : List.of(".tag_old", ".snapshot_id_" + first, ".branch_audit")) {
      assertThat(sameRows(table + past)).containsExactly("[1,10]");
      assertThat(source(table + past, Engine.AUTO).snapshot()).isEqualTo(first);
    }
    // The name means another column in the snapshot than it does now.
    assertThat(sameRows(table + ".tag_old", "a=1")).hasSize(1);
    assertThat(sameRows(table + ".branch_audit", "a=10")).hasSize(1);
    spark().conf().set("spark.wap.branch", "audit");
    try {
      assertThat(sameRows(table)).containsExactly("[1,10]");
      assertThat(source(table, Engine.AUTO).snapshot()).isEqualTo(first);
    } finally {
      spark().conf().unset("spark.wap.branch");
    }
  }

  @Test
  void aRunKeepsToItsSnapshotAndOpensNoFileOfOtherRows() throws IOException {
    create("id int, day string", "PARTITIONED BY (day)");
    insert("(1, 'mon'), (2, 'tue')");
    List<TableSource> planned = List.of(source(table, Engine.AUTO), source(table, Engine.SQL));
    String snapshot = latestSnapshot();
    insert("(3, 'mon')");
    for (TableSource source : planned) {
      assertThat(rows(source.open().batches())).hasSize(2);
      assertThat(source.snapshot()).isEqualTo(snapshot);
    }
    for (var file : sql("SELECT _file FROM " + table + " WHERE id < 3").collectAsList()) {
      Files.delete(Path.of(file.getString(0)));
    }
    assertThat(sameRows(table, "day=mon", "id=3")).hasSize(1);
  }

  @Test
  void allElseGoesThroughSparkSql() throws IOException {
    create("variant string, pile int", "");
    insert("('nim', 1)");
    sql("CREATE TEMPORARY VIEW shown AS SELECT * FROM " + table);
    assertThat(whySql("shown")).contains("no table");
    assertThat(whySql(table + ".changes")).contains("no plain Iceberg");
    assertThat(whySql(table + ".snapshots")).contains("no plain Iceberg");
    assertThat(whySql(table.replace("lake", "guarded"))).contains("Guarded");

    iceberg().updateProperties().set("write.format.default", "avro").commit();
    insert("('nim', 0)");
    Cli.Result result = Cli.run("label", "--input-table", table, "--output=-", "--engine=columnar");
    assertThat(result.exits(0).err()).contains("not plain Parquet, so the sql engine reads it");
    assertThat(result.lines()).hasSize(3);
  }
}
