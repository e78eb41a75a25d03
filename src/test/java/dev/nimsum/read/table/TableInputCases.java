package dev.nimsum.read.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Json;
import dev.nimsum.batch.Scalars;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Engine;
import dev.nimsum.read.RowFilter;
import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for a table of either format. Spark SQL's rows are the measure of nimsum's own. */
abstract class TableInputCases extends SqlSuite {
  @TempDir Path folder;
  String table;

  /** A name that no table has yet. Its folder has characters that a URI must escape. */
  abstract String newName();

  abstract String provider();

  /** The table's latest snapshot, as the format itself tells it. */
  abstract String latestSnapshot();

  /** Makes the table of a {@link RandomEvolution}. */
  abstract RandomEvolution evolution(int seed);

  /** Deletes a row and leaves its file as it is. Returns why that needs Spark SQL. */
  abstract String deleteInPlace(String condition);

  @BeforeEach
  void name() {
    table = newName();
  }

  IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("evolutions", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bothEnginesReadTheSameRowsOfATableThatEvolves(int seed) throws IOException {
    RandomEvolution evolution = evolution(seed);
    for (int round = 0; round < 3; round++) {
      evolution.insert();
      evolution.change();
    }
    int before = sameRows(table).size();
    assertThat(before).as("after %s", evolution).isGreaterThan(9000);
    for (int i = 0; i < 2; i++) {
      assertThat(sameRows(table, evolution.condition())).as("after %s", evolution).isNotEmpty();
    }
    String why = deleteInPlace("id % 10 = 1");
    TableSource source = source(table, Engine.AUTO);
    assertThat(source.open().whySql()).contains(why);
    assertThat(source.snapshot()).isEqualTo(latestSnapshot());
    assertThat(rows(source.open().batches())).hasSizeLessThan(before);
  }

  @Test
  void aJobNamesItsEngineItsSnapshotAndThePlaceOfAReject() throws IOException {
    sql(
        """
        CREATE TABLE %s USING %s PARTITIONED BY (variant) AS
        SELECT /*+ COALESCE(1) */ id, 'nim' variant, array(id %% 9, if(id = 4999, -1, 3)) piles,
          named_struct('a', id) more
        FROM range(6000)
        """
            .formatted(table, provider()));
    sql("ALTER TABLE %s ALTER COLUMN id COMMENT 'a note'".formatted(table));
    JsonNode own = label("own", 3);
    JsonNode spark = label("spark", 3, "--engine=sql");

    assertThat(own.get("engine").asText()).isEqualTo("columnar");
    assertThat(own.has("engine_reason")).isFalse();
    assertThat(spark.get("engine").asText()).isEqualTo("sql");
    assertThat(spark.get("engine_reason").asText()).contains("asked for");
    assertThat(own.at("/inputs/0/snapshot").asText()).isEqualTo(latestSnapshot());
    assertThat(own.get("inputs")).isEqualTo(spark.get("inputs"));
    assertRows(result("spark"), result("own"));
    assertThat(result("own").schema().json()).isEqualTo(result("spark").schema().json());

    JsonNode reject;
    try (Stream<Path> files = Files.list(folder.resolve("own/_rejects"))) {
      reject = Json.MAPPER.readTree(files.findFirst().orElseThrow().toFile());
    }
    String place = "table " + table + ", file ";
    assertThat(reject.get("source").asText()).startsWith(place);
    assertThat(Path.of(reject.get("source").asText().substring(place.length()))).isRegularFile();
    assertThat(reject.get("position").asText()).isEqualTo("row 5000");

    assertThat(label("spark", 3, "--mode=append").get("files_skipped").asInt())
        .as("a history knows the table whichever engine read it")
        .isEqualTo(1);
  }

  @Test
  void fieldsAreSelectedAndPartitionedBy() {
    sql(
        """
        CREATE TABLE %s USING %s PARTITIONED BY (split) AS
        SELECT id, 'other' split, named_struct('split', 's' || id %% 3,
          'piles', array(id %% 9, 3), 'truth', '{"odd": ' || id %% 2 || '}') more
        FROM range(6000)
        """
            .formatted(table, provider()));
    String labels = table.replaceFirst("`?$", "_labels$0");
    for (String run :
        List.of("--engine=columnar --where=more.split=s1", "--engine=sql --where=more.split=s2")) {
      String command =
          "label --variant=nim --piles-column=more.piles --partition-by=more.truth.odd --mode=append --fail-fast "
              + run;
      Cli.run(
              Stream.concat(
                      Stream.of(command.split(" ")),
                      Stream.of("--input-table", table, "--output-table", labels))
                  .toArray())
          .exits(0);
    }
    assertRows(
        spark()
            .sql("SELECT id, more, more_truth_odd, grundy FROM %s ORDER BY id".formatted(labels)),
        spark()
            .sql(
                "SELECT id, more, id %% 2 more_truth_odd, (id %% 9) ^ 3 grundy FROM %s WHERE id %% 3 > 0 ORDER BY id"
                    .formatted(table)));
  }

  private Dataset<Row> result(String name) {
    return spark().read().parquet(folder.resolve(name).toString()).orderBy("id");
  }

  private JsonNode label(String output, int exit, String... options) throws IOException {
    Path summary = folder.resolve("summary.json");
    List<Object> command = new ArrayList<>(List.of("label", "--input-table", table));
    command.addAll(List.of("--output", folder.resolve(output), "--summary", summary));
    command.addAll(List.of(options));
    Cli.run(command.toArray()).exits(exit);
    return Json.MAPPER.readTree(summary.toFile());
  }

  /** Asserts that nimsum's own reader gives all that Spark SQL does, and returns the rows. */
  List<String> sameRows(String name, String... where) throws IOException {
    TableSource own = source(name, Engine.AUTO, where);
    TableSource spark = source(name, Engine.SQL, where);
    assertThat(own.open().whySql()).isNull();
    assertThat(own.open().schemas()).isEqualTo(spark.open().schemas());
    assertThat(own.pieces()).isEqualTo(spark.pieces());
    assertThat(own.snapshot()).isEqualTo(spark.snapshot());
    assertThat(own.selection()).isEqualTo(spark.selection());
    List<String> rows = rows(own.open().batches());
    assertThat(rows).as("where %s", List.of(where)).isEqualTo(rows(spark.open().batches()));
    List<String> names = own.open().schemas().keySet().iterator().next().names();
    String last = names.get(names.size() - 1);
    assertThat(cells(own.open().narrowed().apply(Set.of(last)), last))
        .isEqualTo(cells(own.open().batches(), last));
    return rows;
  }

  TableSource source(String name, Engine engine, String... where) throws IOException {
    return new TableSource(
        name,
        ExpectedColumns.ofPositions(ColumnChoices.BY_NAME),
        RowFilter.parse(List.of(where)),
        engine,
        warning -> {});
  }

  String whySql(String name) throws IOException {
    return source(name, Engine.AUTO).open().whySql();
  }

  /** As sorted JSON. */
  static List<String> rows(JavaRDD<Batch> batches) {
    return cells(batches, null);
  }

  private static List<String> cells(JavaRDD<Batch> batches, String only) {
    return batches
        .flatMap(
            batch ->
                IntStream.range(0, batch.rows())
                    .mapToObj(
                        row ->
                            Scalars.toJson(
                                batch.columns().stream()
                                    .filter(column -> only == null || column.name().equals(only))
                                    .map(column -> column.get(row))
                                    .toList()))
                    .toList()
                    .iterator())
        .collect()
        .stream()
        .sorted()
        .toList();
  }
}
