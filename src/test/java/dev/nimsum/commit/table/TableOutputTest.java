package dev.nimsum.commit.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.hadoop.ParquetOutputCommitter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark's own tables and Iceberg's, in one session catalog. .ci/checks/tables has the others. */
class TableOutputTest extends SqlSuite {
  private static final String ONE_ROW = "id,variant,piles\n7,nim,1 2";

  @TempDir static Path folder;
  private int tables;
  private String table;

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.spark_catalog",
        "org.apache.iceberg.spark.SparkSessionCatalog",
        "spark.sql.catalog.spark_catalog.type",
        "hadoop",
        "spark.sql.catalog.spark_catalog.warehouse",
        folder.resolve("lake").toString(),
        "spark.sql.sources.partitionOverwriteMode",
        "dynamic");
  }

  @BeforeEach
  void nameATable() {
    table = "default.t" + ++tables;
  }

  private Cli.Result overwrite(String csv, Object... options) throws IOException {
    return overwrite(Files.writeString(folder.resolve("in.csv"), csv), options);
  }

  private Cli.Result overwrite(Path input, Object... options) {
    Stream<Object> command =
        Stream.of("label", "--input", input, "--output-table", table, "--fail-fast", "--overwrite");
    return Cli.run(Stream.concat(command, Stream.of(options)).toArray());
  }

  private List<String> lines(String query) {
    return sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  private List<String> rows() {
    return lines("SELECT * FROM " + table);
  }

  /** An awkward name, since Spark encodes it in some places and not in others. */
  private Path location() {
    return folder.resolve("100% of " + table);
  }

  private void create(String columns, String provider, String clauses) {
    String place = provider.equals("iceberg") ? "" : " LOCATION '" + location() + "'";
    sql("CREATE TABLE %s (%s) USING %s %s%s".formatted(table, columns, provider, clauses, place));
  }

  private List<String> definition() {
    return lines("DESCRIBE EXTENDED " + table).stream()
        .map(line -> line.replaceAll("current-snapshot-id=\\d+", ""))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "iceberg, PARTITIONED BY (variant)",
    "parquet, PARTITIONED BY (variant)",
    "orc, CLUSTERED BY (id) INTO 2 BUCKETS"
  })
  void onlyTheRowsChangeWhateverTheOrderCaseAndTypesOfTheColumns(String provider, String layout)
      throws IOException {
    create(
        "Grundy int COMMENT 'nimber', WINNER string, piles array<int>, params string, id bigint,"
            + " variant string",
        provider,
        layout + " COMMENT 'labels' TBLPROPERTIES ('team' = 'games')");
    sql(
        "INSERT INTO %s VALUES (0, '', NULL, '', 1, 'nim'), (0, '', NULL, '', 2, 'it\\'s: 5%%'), (0, '', NULL, '', 3, NULL)"
            .formatted(table));
    List<String> definition = definition();

    String said = overwrite(ONE_ROW).exits(0).err();

    assertThat(lines("SELECT grundy, winner, string(piles), params, id, variant FROM " + table))
        .containsExactly("3|first|[1, 2]|null|7|nim");
    assertThat(definition()).isEqualTo(definition);
    assertThat(said.contains("will not outlive this job")).isEqualTo(!provider.equals("iceberg"));
    if (provider.equals("iceberg")) {
      assertThat(lines("SELECT operation FROM " + table + ".snapshots"))
          .containsExactlyInAnyOrder("append", "overwrite");
    } else if (provider.equals("parquet")) {
      assertThat(lines("SHOW PARTITIONS " + table)).containsExactly("variant=nim");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"iceberg", "parquet"})
  void aRerunMayHaveMoreLabelColumnsOrFewer(String provider) throws IOException {
    create(
        "id int, params string, winner string, grundy long, variant string",
        provider,
        "PARTITIONED BY (variant)");
    String query = "SELECT variant, grundy, move, move_take FROM " + table;

    assertThat(overwrite(ONE_ROW, "--moves=one").exits(0).err())
        .contains("gains the columns 'piles', 'move', 'move_pile', 'move_take'");
    assertThat(lines(query)).containsExactly("nim|3|2:1|1");
    assertThat(overwrite(ONE_ROW).exits(0).err()).contains("lack the columns 'move', ");
    assertThat(lines(query)).containsExactly("nim|3|null|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "int | 4294967296 | cannot hold '4294967296'",
        "int | '007' | cannot hold '007'",
        "float | 16777217 | cannot hold '16777217'",
        "array<int> | [1.5] | cannot hold '[1.5]'",
        "int | [1] | is int, not array<int>",
        "struct<b: int, a: int> | {a: 1, b: 2} | not struct<a:int,b:int>",
        "int NOT NULL | NULL::INT | which cannot hold null",
        "int, day date NOT NULL | 1 | 'day' is NOT NULL"
      })
  void rowsThatDoNotFitAreRefusedBeforeTheTableChanges(String type, String value, String message) {
    create("id " + type, "iceberg", "");
    List<String> definition = definition();
    Path input =
        Duck.write(
            folder.resolve(table + ".parquet"), "SELECT " + value + " id, 'nim' variant, 1 pile");

    assertThat(overwrite(input).exits(2).err()).contains(message);
    assertThat(definition()).isEqualTo(definition);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "parquet | varchar(3) | 4 | 3",
        "csv | string | 2 | does not give the new rows back"
      })
  void aWriteThatGoesWrongLeavesTheOldRows(String provider, String type, int exit, String message)
      throws IOException {
    create(
        "note " + type + ", variant string, params string, winner string, grundy long",
        provider,
        "");
    sql("INSERT INTO " + table + " VALUES ('old', 'nim', NULL, 'first', 1)");

    Cli.Result result = overwrite("note,variant,pile\n\"two\nlines\",nim,1", "--keep=note");

    assertThat(result.exits(exit).err()).contains(message);
    assertThat(rows()).containsExactly("old|nim|null|first|1");
  }

  @Test
  void filesThatTheCatalogDidNotKnowOfCountAsOld() throws IOException {
    Path input = Files.writeString(folder.resolve("old.csv"), "id,variant,piles\n1,nim,5");
    Cli.run("label", "--input", input, "--output", location()).exits(0);
    create("id string, variant string", "parquet", "PARTITIONED BY (variant)");
    assertThat(rows()).isEmpty();

    overwrite(ONE_ROW).exits(0);
    assertThat(lines("SELECT id FROM " + table)).containsExactly("7");
  }

  @Test
  void aTableDoesNotReplaceTheFilesThatTheJobReads() {
    create("variant string, pile int", "parquet", "");
    sql("INSERT INTO " + table + " VALUES ('nim', 1)");
    sql("CREATE TEMPORARY VIEW same_rows AS SELECT * FROM " + table);

    assertThat(overwrite(location()).exits(2).err()).contains("would delete the input");
    Cli.Result throughView =
        Cli.run(
            "label",
            "--input-table=same_rows",
            "--output-table",
            table,
            "--fail-fast",
            "--overwrite");
    assertThat(throughView.exits(2).err()).contains("would delete the input");
    assertThat(rows()).containsExactly("nim|1");
  }

  @Test
  void aViewIsRefusedBeforeAnyRowIsRead() throws IOException {
    table = "a_view";
    sql("CREATE TEMPORARY VIEW a_view AS SELECT 1 id");
    assertThat(overwrite("variant,piles\nnim,-1").exits(2).err()).contains("it is a view");
  }

  @Test
  void aTableInAnotherDatabaseIsRefusedSinceSparkWouldEmptyItFirst() throws IOException {
    String url = "jdbc:duckdb:" + folder.resolve("other.duckdb");
    spark().range(1).write().jdbc(url, "labels", new Properties());
    sql("CREATE TABLE %s USING jdbc OPTIONS (url '%s', dbtable 'labels')".formatted(table, url));

    assertThat(overwrite(ONE_ROW).exits(2).err()).contains("could lose its old rows");
    assertThat(rows()).containsExactly("0");
  }

  @Test
  void theFolderOfAForgottenTableIsLeftAlone() throws Exception {
    table = "forgotten";
    String warehouse = spark().catalog().getDatabase("default").locationUri();
    Path left = Path.of(URI.create(warehouse)).resolve("forgotten/part-0.parquet");
    Files.createDirectories(left.getParent());
    Files.writeString(left, "old");

    assertThat(overwrite(ONE_ROW).exits(2).err()).contains("its folder is taken");
    assertThat(left).hasContent("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"iceberg", "parquet"})
  void rowsAreAddedOrReplaceJustTheirPartitions(String provider) throws IOException {
    create(
        "id int, pile array<long>, params string, winner string, grundy long, day date, variant string",
        provider,
        "PARTITIONED BY (day, variant)");
    add("append", "1,2026-01-01,nim,1", "2,2026-01-02,nim,2", "3,2026-01-02,kayles,3", "4,,nim,4")
        .exits(0);
    add("append", "5,2026-01-02,nim,5").exits(0);
    assertThat(lines("SELECT id FROM " + table)).containsExactlyInAnyOrder("1", "2", "3", "4", "5");

    add("overwrite-partitions", "6,2026-01-02,nim,6", "7,,nim,7").exits(0);
    add("overwrite-partitions").exits(0);
    add("overwrite").exits(0);
    assertThat(add("append", "x,2026-01-03,nim,1").exits(2).err()).contains("'id'");
    assertThat(lines("SELECT id FROM " + table)).containsExactlyInAnyOrder("1", "3", "6", "7");
  }

  /** The other writer adds its file while nimsum's rows are being inserted. */
  @ParameterizedTest
  @ValueSource(strings = {"append", "overwrite"})
  void aPlainTableKeepsWhatAnotherWriterAddsMeanwhile(String mode) throws IOException {
    create(
        "id int, day string, pile array<long>, params string, winner string, grundy long, variant string",
        "parquet",
        "");
    Path theirs = Duck.write(folder.resolve(table + ".parquet"), "SELECT 99 id");
    Path theirTask = Files.createDirectories(location().resolve("_temporary/0/task_1"));
    spark().conf().set("spark.sql.parquet.output.committer.class", Rival.class.getName());
    spark().conf().set(Rival.FILE, theirs.toString());
    try {
      add(mode, "1,mon,nim,1").exits(0);
    } finally {
      spark().conf().unset("spark.sql.parquet.output.committer.class");
    }
    assertThat(lines("SELECT id FROM " + table)).containsExactlyInAnyOrder("1", "99");
    assertThat(theirTask).exists();
  }

  public static final class Rival extends ParquetOutputCommitter {
    static final String FILE = "rival.file";
    private final Path table;

    public Rival(org.apache.hadoop.fs.Path output, TaskAttemptContext task) throws IOException {
      super(output, task);
      table = Path.of(output.toUri().getPath());
    }

    @Override
    public void commitJob(JobContext job) throws IOException {
      Files.copy(Path.of(job.getConfiguration().get(FILE)), table.resolve("part-theirs.parquet"));
      super.commitJob(job);
    }
  }

  private Cli.Result add(String mode, String... rows) throws IOException {
    Path input =
        Files.writeString(
            Files.createTempFile(folder, "in", ".csv"),
            "id,day,variant,pile\n" + String.join("\n", rows));
    return Cli.run(
        "label",
        "--input",
        input,
        "--output-table",
        table,
        "--fail-fast",
        "--allow-empty",
        "--mode",
        mode);
  }
}
