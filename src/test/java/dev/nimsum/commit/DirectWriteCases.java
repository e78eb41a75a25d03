package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables whose files nimsum writes itself, mostly against a twin that Spark SQL writes. */
abstract class DirectWriteCases extends SqlSuite {
  static final String APPEND = "--mode=append";
  static final String REPLACE = "--mode=replace";
  static final String PARTITIONS = "--mode=overwrite-partitions";
  static final String LABELS = "variant string, params string, winner string, grundy long";

  /** Enough rows for dictionaries and several pages. */
  static final String ALL_TYPES =
      """
      SELECT i::INT id, 'nim' variant, [i % 7, i % 300] piles,
        ['', NULL, 'a/b=c', '%41 é😀', 'null'][1 + i % 5] tag, DATE '1500-02-20' + (i % 2)::INT "day",
        i % 3 = 0 flag, (i % 100)::TINYINT tiny, if(i % 11 = 0, NULL, i * -1000000007) big,
        if(i % 5 = 0 AND i % 7 = 0, 'nan'::DOUBLE, i / 8) ratio, if(i = 2, '-inf', i / -4)::FLOAT single,
        (i / 100)::DECIMAL(8, 2) price, (i * -12345.678)::DECIMAL(30, 3) huge,
        TIMESTAMPTZ '2026-03-01 00:00:00Z' + INTERVAL (i) SECOND instant,
        repeat('ü', 40) || i long_text, ('\\xFF' || i)::BLOB bytes, NULL::INT "nothing",
        if(i % 13 = 0, NULL, {'x': i, 'inner': {'s': 's' || i % 9}}) point,
        MAP {'k': [{'v': i}]} nested
      FROM range(70000) r(i)
      """;

  @TempDir Path folder;
  String table;
  String twin;
  private int inputs;

  abstract String provider();

  /** The name of the table in this folder of the warehouse, which may be a {@link FakeStore}. */
  abstract String nameOf(String folder, boolean isOnStore);

  abstract Path warehouse();

  /** The data files that any version of the table has. */
  abstract List<String> committedFiles() throws Exception;

  /** The latest snapshot or version, and then what it says of its run. */
  abstract List<String> lastCommit(String name);

  /** The options of the launcher that give another process this suite's tables. */
  abstract List<String> launcherOptions();

  /** Makes this JVM forget what it knows of a table whose files have been put back. */
  void forgetTables() {}

  private String id;

  @BeforeEach
  void nameTheTables() {
    sc().hadoopConfiguration().set("fs.store.impl", FakeStore.class.getName());
    id = "t" + UUID.randomUUID().toString().replace("-", "");
    table = nameOf(id, false);
    twin = nameOf(id + "twin", false);
  }

  @AfterEach
  void stopMeddling() {
    FakeStore.onRename = (from, to) -> {};
  }

  final Path location() {
    return warehouse().resolve(id);
  }

  final void create(String columns, String clauses) {
    sql("CREATE TABLE %s (%s) USING %s %s".formatted(table, columns, provider(), clauses));
  }

  final void onBoth(String statement) {
    Stream.of(table, twin).forEach(name -> sql(statement.replace("$T", name)));
  }

  final String input(String select) {
    return "--input=" + Duck.write(folder.resolve(inputs++ + ".parquet"), select);
  }

  /** A row for each of these {@code id, day}. */
  final String days(String... rows) {
    return input(
        "SELECT *, 'nim' variant, 1 pile FROM (VALUES (%s)) t(id, day)"
            .formatted(String.join("), (", rows)));
  }

  final Cli.Result label(String name, Object... options) {
    List<Object> command = new ArrayList<>(List.of("label", "--output-table", name));
    command.addAll(List.of("--summary", folder.resolve("summary.json")));
    command.addAll(List.of(options));
    if (!command.toString().contains("--rejects")) {
      command.add("--fail-fast");
    }
    return Cli.run(command.toArray());
  }

  final JsonNode summary() {
    try {
      return Json.MAPPER.readTree(folder.resolve("summary.json").toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  final void labelDirectly(Object... options) {
    label(table, options).exits(0);
    assertThat(summary().path("engine").asText()).as(summary().toString()).isEqualTo("columnar");
  }

  final void labelThroughSql(String reason, Object... options) {
    label(table, options).exits(0);
    assertThat(summary().path("engine").asText()).isEqualTo("sql");
    assertThat(summary().path("engine_reason").asText()).contains(reason);
  }

  /** The twin gets the same rows through Spark SQL, and must then be the same. */
  final void compare(Object... options) {
    label(twin, Stream.concat(Stream.of("--engine=sql"), Stream.of(options)).toArray()).exits(0);
    assertThat(summary().path("engine").asText()).isEqualTo("sql");
    assertThat(spark().table(table).schema()).isEqualTo(spark().table(twin).schema());
    String rows = "SELECT count(*), sum(hash(to_json(struct(*)))) FROM ";
    assertThat(lines(rows + table)).isEqualTo(lines(rows + twin));
  }

  final void labelBoth(Object... options) {
    labelDirectly(options);
    compare(options);
  }

  final List<String> lines(String query) {
    return sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  final List<String> ids() {
    return lines("SELECT id FROM " + table + " ORDER BY id");
  }

  final List<String> dataFiles() throws IOException {
    return Snapshot.of(location()).keySet().stream()
        .filter(file -> file.endsWith(".parquet") && !file.startsWith("_delta_log"))
        .map(file -> location().resolve(file).toString())
        .toList();
  }

  final void assertNoStrayFile() throws Exception {
    assertThat(dataFiles()).containsExactlyInAnyOrderElementsOf(committedFiles());
    assertThat(Snapshot.of(location()).keySet())
        .noneMatch(file -> file.matches(".*(pending-|_nimsum-|_rejects|\\.nimsum).*"));
  }

  @Test
  @EnabledIfSystemProperty(named = "tables", matches = "all", disabledReason = "takes a minute")
  void bothPathsAgreeWhileTheTableEvolves() {
    String rows =
        "SELECT %d + i::INT id, 'nim' variant, [i] piles, DATE '2026-03-0%d' + (i %% 2)::INT \"day\", %s FROM range(6) r(i)";
    onBoth(
        "CREATE TABLE $T (gone string, id long NOT NULL, day date, p struct<a: long, b: string>, %s) USING %s PARTITIONED BY (day) %s"
            .formatted(LABELS, provider(), evolvable()));
    labelBoth(APPEND, input(rows.formatted(0, 1, "'g' gone, {'a': i, 'b': 'b'} p")));

    onBoth("ALTER TABLE $T RENAME COLUMN p.a TO c");
    onBoth("ALTER TABLE $T RENAME COLUMN p TO q");
    onBoth("ALTER TABLE $T DROP COLUMN gone");
    onBoth("DELETE FROM $T WHERE id = 2");
    String wider = "{'c': i, 'b': NULL::TEXT} q, [{'z': i}] gone";
    labelBoth(APPEND, input(rows.formatted(10, 2, wider)));
    labelBoth(REPLACE, input(rows.formatted(20, 1, "1 p")), "--where=day=2026-03-01");
    labelBoth(PARTITIONS, input(rows.formatted(30, 3, wider)));
    assertThat(ids()).hasSize(3 + 3 + 3 + 6).doesNotContain("0", "11").contains("1", "10", "20");
    labelBoth("--overwrite", input(rows.formatted(40, 1, wider)));
    assertThat(ids()).hasSize(6);
  }

  /** The clause by which columns can be renamed, and a delete leaves its rows in their files. */
  abstract String evolvable();

  @Test
  void aCommitNamesItsRunAndItsInput() {
    sql(
        "CREATE TABLE %s USING %s AS SELECT 1 id, 'nim' variant, 1 pile"
            .formatted(twin, provider()));
    String read = lastCommit(twin).get(0);

    for (String engine : List.of("auto", "sql")) {
      label(table, "--input-table", twin, "--overwrite", "--engine", engine).exits(0);

      List<String> commit = lastCommit(table);
      assertThat(summary().path("output_snapshot").asText()).isEqualTo(commit.get(0));
      assertThat(commit.get(1))
          .contains("nimsum.input-table=" + twin, "nimsum.input-snapshot=" + read)
          .containsPattern("nimsum.run=\\w+-" + summary().path("run_id").asText().substring(0, 8));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRefusedRunLeavesNothing(boolean isOnStore) throws Exception {
    table = nameOf(id, isOnStore);
    String broken = input("SELECT 1 id, 'nim' variant, unnest([1, -1]) pile");
    label(table, broken).exits(2);
    assertThat(location()).doesNotExist();

    labelDirectly(days("1, 'mon'"), "--partition-by=day");
    SortedMap<String, String> before = Snapshot.of(location());
    String mostlyBroken = input("SELECT 2 id, 'mon' \"day\", 'nim' variant, unnest([1, -1]) pile");
    String rejects = "--rejects=" + folder.resolve("bad");
    label(table, REPLACE, mostlyBroken, "--where=day=mon", rejects, "--max-rejects=0").exits(2);
    assertThat(Snapshot.of(location())).isEqualTo(before);

    label(table, APPEND, mostlyBroken, rejects).exits(3);
    assertThat(ids()).containsExactly("1", "2");
    assertThat(Snapshot.linesIn(folder.resolve("bad"))).hasSize(1);
    assertNoStrayFile();
  }

  @Test
  void aValueThatItsColumnCannotHoldIsRefused() throws Exception {
    create("id int NOT NULL, day int, " + LABELS, "PARTITIONED BY (day)");

    for (Map.Entry<String, String> row :
        Map.of(
                "NULL::INT, 1", "null",
                "3000000000, 1", "'3000000000'",
                "1, 3000000000", "'3000000000'",
                "1, '007'", "'007'",
                "1, ''", "''")
            .entrySet()) {
      assertThat(label(table, APPEND, days(row.getKey())).exits(2).err())
          .contains("cannot hold " + row.getValue());
    }
    assertThat(dataFiles()).isEmpty();

    String rejected =
        input("FROM (VALUES (1, 2, 'nim', 1), (NULL, 2, 'nim', -1)) t(id, day, variant, pile)");
    label(table, APPEND, rejected, "--rejects", folder.resolve("bad")).exits(3);
    assertThat(lines("SELECT id, day FROM " + table)).containsExactly("1|2");
  }

  @Test
  void aReplacedDayThatSharesItsFilesGoesThroughSql() {
    create("id int, day string, " + LABELS, "");
    labelDirectly(APPEND, days("1, 'mon'", "2, 'tue'"));

    labelThroughSql("share their files", REPLACE, days("3, 'mon'"), "--where=day=mon");
    labelThroughSql("cast from double to int", APPEND, days("4::DOUBLE, 'wed'"));

    assertThat(ids()).containsExactly("2", "3", "4");
  }

  /** Runs a statement after the tasks, when the rejects are about to be put in place. */
  final Cli.Result labelWhile(String statement, Object... options) throws IOException {
    Path rejects = Files.createTempDirectory(folder, "bad");
    FakeStore.onRename =
        (from, to) -> {
          if (to.getName().startsWith("after-")) {
            stopMeddling();
            sql(statement);
          }
        };
    return label(
        table, Stream.concat(Stream.of("--rejects", rejects), Stream.of(options)).toArray());
  }

  @Test
  void rowsThatOthersAddMeanwhileStay() throws Exception {
    table = nameOf(id, true);
    create("id int, day string, pile int, " + LABELS, "PARTITIONED BY (day)");
    String other = "INSERT INTO " + table + " VALUES (%d, '%s', 1, 'nim', NULL, 'first', 1)";

    labelWhile(other.formatted(1, "mon"), APPEND, days("2, 'mon'")).exits(0);
    labelWhile(other.formatted(3, "tue"), REPLACE, days("4, 'mon'"), "--where=day=mon").exits(0);
    assertThat(ids()).containsExactly("3", "4");

    Cli.Result late =
        labelWhile("ALTER TABLE " + table + " ADD COLUMN note string", APPEND, days("5, 'wed'"));
    assertThat(late.exit()).as(late.err()).isIn(4, 5);
    assertThat(ids()).containsExactly("3", "4");
    assertNoStrayFile();
  }

  /**
   * While the process is halted before a change, its files are as SIGKILL would leave them. Each
   * such moment is copied, put back later, and handed to a retry.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @EnabledIfSystemProperty(named = "tables", matches = "all", disabledReason = "takes a minute")
  void aRunKilledAtAnyMomentIsCompletedByItsRetry(boolean isNew) throws Exception {
    if (!isNew) {
      labelDirectly(days("1, 'mon'"), "--partition-by=day");
    }
    List<String> job =
        List.of(
            APPEND,
            "--partition-by=day",
            "--rejects=" + location().resolveSibling(id + "bad"),
            input(
                "FROM (VALUES (2, 'mon', 'nim', 1), (3, 'tue', 'nim', 1), (4, 'tue', 'nim', -1)) t(id, day, variant, pile)"));
    List<String> command = new ArrayList<>(launcherOptions());
    command.addAll(List.of("--", "label", "--output-table", table));
    command.addAll(List.of("--summary", folder.resolve("summary.json").toString()));
    command.addAll(job);
    List<Path> moments = new ArrayList<>();
    Set<Set<String>> seen = new HashSet<>();
    try (SteppedRun run = new SteppedRun(warehouse(), folder.resolve("log"), command)) {
      while (run.runTo(any -> true) != null) {
        Path copy = folder.resolve("moment" + moments.size());
        copyOwn(warehouse(), copy);
        if (seen.add(Snapshot.of(copy).keySet())) {
          moments.add(copy);
        }
      }
      assertThat(run.finish()).as(run.log()).isEqualTo(3);
    }
    assertThat(summary().path("engine").asText()).as(summary().toString()).isEqualTo("columnar");

    Set<Long> rowsOfRetries = new TreeSet<>();
    for (Path moment : moments) {
      copyOwn(moment, warehouse());
      forgetTables();
      label(table, job.toArray()).exits(3);

      rowsOfRetries.add(summary().path("rows_labeled").asLong());
      assertThat(summary().path("engine").asText()).isEqualTo("columnar");
      assertNoStrayFile();
      assertThat(
              Duck.query(
                  "SELECT id FROM read_parquet(['%s']) ORDER BY id"
                      .formatted(String.join("', '", committedFiles()))))
          .isEqualTo(isNew ? List.of("2", "3") : List.of("1", "2", "3"));
      assertThat(Snapshot.linesIn(location().resolveSibling(id + "bad"))).hasSize(1);
    }
    System.out.printf("%s: %d kills left each row once%n", provider(), moments.size());
    assertThat(rowsOfRetries).containsExactly(0L, 2L);
  }

  /** This test's table and rejects, with their work folders, in place of those that are there. */
  private void copyOwn(Path from, Path to) throws IOException {
    for (String name : List.of(id, id + "bad", ".nimsum-" + id + "bad")) {
      FileUtils.deleteDirectory(Files.createDirectories(to).resolve(name).toFile());
      if (Files.exists(from.resolve(name))) {
        FileUtils.copyDirectory(from.resolve(name).toFile(), to.resolve(name).toFile());
      }
    }
  }

  static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
