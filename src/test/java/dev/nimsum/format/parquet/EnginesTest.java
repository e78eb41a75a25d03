package dev.nimsum.format.parquet;

import static dev.nimsum.testing.Duck.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both engines against the input and against labels worked out in SQL, as two readers see them. */
class EnginesTest {
  private static final List<String> ENGINES = List.of("columnar", "sql");
  private static final String GRUNDY =
      """
      coalesce(list_bit_xor(CASE variant WHEN 'nim' THEN piles ELSE piles[1:-1:2] END), 0)::BIGINT
      """;

  @TempDir Path folder;

  private Path label(Path input, String engine, String... options) {
    Path output = folder.resolve(engine + options.length);
    List<Object> arguments =
        new ArrayList<>(List.of("label", "--input", input, "--output", output, "--engine", engine));
    arguments.addAll(List.of(options));
    Cli.run(arguments.toArray()).exits(0);
    return output;
  }

  private static void assertLabeled(Path input, Path output, String columns) {
    assertThat(
            Duck.difference(
                "SELECT %s, variant, %s AS g, if(g = 0, 'second', 'first') FROM %s"
                    .formatted(columns, GRUNDY, scan(input)),
                "SELECT %s, variant, grundy, winner FROM %s".formatted(columns, scan(output))))
        .isEmpty();
  }

  private static List<String> readWithSpark(Path path, boolean vectorized, String columns) {
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    session.conf().set("spark.sql.parquet.enableVectorizedReader", vectorized);
    Dataset<Row> rows = session.read().parquet(path.toString());
    return rows.selectExpr("to_json(struct(" + columns + "))").collectAsList().stream()
        .map(row -> row.getString(0))
        .sorted()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 7, 11})
  void everyPageVersionCodecAndNullPatternPassesThrough(int seed) throws IOException {
    Path input = folder.resolve("in.parquet");
    RandomFile.write(input, seed, 4500);
    String columns = RandomFile.PASS_THROUGH;
    String codec = List.of("snappy", "zstd", "gzip", "none", "lz4").get(seed % 5);
    for (String engine : ENGINES) {
      Path output = label(input, engine, "--compression", codec);
      assertLabeled(input, output, columns);
      assertThat(Files.readString(output.resolve("_summary.json")))
          .contains("\"engine\" : \"" + engine + "\"");
      assertThat(readWithSpark(output, true, columns + ", moment, variant"))
          .isEqualTo(readWithSpark(input, false, columns + ", moment, variant"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"V1", "V2"})
  void typesAndEncodingsThatOnlyOtherWritersUsePassThrough(String version) {
    String select =
        """
        SELECT i AS id, ['nim', 'staircase'][1 + i % 2] AS variant,
          [(hash(i, k) % 65536)::USMALLINT FOR k IN range(i % 9)] AS piles,
          hash(i) AS u64, (hash(i) >> 32)::UINTEGER AS u32, (i % 256 - 128)::TINYINT AS i8,
          hash(i) / 7 AS f64, md5(i::VARCHAR) AS digest, md5(i::VARCHAR)::UUID AS uuid,
          make_timestamp_ns(1700000000000000000 + i) AS nanos, TIME '01:02:03' + to_seconds(i) AS t,
          (hash(i)::DECIMAL(38, 4) - 9e18::DECIMAL(38, 4)) AS money, {'a b': [{'c,d': i}]} AS "x y"
        FROM range(6000) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select, "PARQUET_VERSION " + version);
    for (String engine : ENGINES) {
      assertLabeled(
          input,
          label(input, engine),
          "id, piles, u64, u32, i8, f64, digest, uuid, nanos, t, money, \"x y\"");
    }
  }

  @Test
  void statisticsAreTheTrueBoundsOfEachColumn() {
    String select =
        """
        SELECT 'nim' AS variant, [i] AS piles, i - 7 AS signed, hash(i) AS unsigned, i / 4 AS real,
          CASE WHEN i % 3 > 0 THEN md5(i::VARCHAR)[1:1 + i % 20] || 'é' END AS text,
          ['b', 'a', ''][1 + i % 3] AS few
        FROM range(9000) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = label(input, "columnar");
    for (String column : List.of("signed", "unsigned", "real", "text", "few")) {
      assertThat(
              Duck.query(
                  "SELECT stats_min_value, stats_max_value, stats_null_count"
                      + " FROM parquet_metadata('%s/*/*.parquet') WHERE path_in_schema = '%s'"
                          .formatted(output, column)))
          .isEqualTo(
              Duck.query(
                  "SELECT min(%1$s), max(%1$s), count(*) - count(%1$s) FROM (%2$s)"
                      .formatted(column, select)));
    }
  }

  /** Row groups of one variant, of which the second has a stray row near its end. */
  @Test
  void wholeRowGroupsAreCopiedUnlessARowGoesElsewhere() {
    String select =
        """
        SELECT i AS id, if(i = 80000, 'staircase', 'nim') AS variant,
          [(hash(i, k) >> 35)::INT FOR k IN range(16)] AS piles, 'was ' || i AS winner
        FROM range(3 * 40960) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select, "ROW_GROUP_SIZE 40960");
    Path output = label(input, "columnar", "--encodings", "compact");

    assertLabeled(input, output, "id, piles");
    assertThat(
            Duck.difference(
                "SELECT id, winner FROM " + scan(input),
                "SELECT id, input_winner FROM " + scan(output)))
        .isEmpty();
    assertThat(readWithSpark(output, true, "id, piles"))
        .isEqualTo(readWithSpark(input, false, "id, piles"));
    assertThat(
            Duck.query(
                "SELECT DISTINCT encodings LIKE '%DELTA%' FROM parquet_metadata('"
                    + output
                    + "/variant=nim/*') WHERE path_in_schema LIKE 'piles%'"))
        .containsExactlyInAnyOrder("true", "false");
  }

  /** DuckDB's footer does not count the pages, without which parquet-java hides a dictionary. */
  @ParameterizedTest
  @ValueSource(strings = {"out", "out.parquet"})
  void aCopiedDictionaryIsFoundAgain(String name) {
    String select =
        """
        SELECT i AS id, 'nim' AS variant, [hash(i * 16 + j) % 100 FOR j IN range(16)]::BIGINT[] AS piles
        FROM range(120000) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = folder.resolve(name);
    Cli.run("label", "--input", input, "--output", output).exits(0);

    assertLabeled(input, output, "id, piles");
    assertThat(ofPiles("total_compressed_size", output))
        .isEqualTo(ofPiles("total_compressed_size", input));
    assertThat(ofPiles("stats_min_value, stats_max_value", output)).containsExactly("0|99");
    assertLabeled(input, label(output, "columnar"), "id, piles");
  }

  private static List<String> ofPiles(String property, Path path) {
    return Duck.query(
        "SELECT DISTINCT %s FROM parquet_metadata('%s%s') WHERE path_in_schema LIKE 'piles%%'"
            .formatted(property, path, Files.isDirectory(path) ? "/*/*.parquet" : ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void deltasAreWrittenOnlyWhenAskedFor(String engine) {
    String select =
        "SELECT 'nim' AS variant, [(hash(i, k) >> 34)::BIGINT FOR k IN range(16)] AS piles"
            + " FROM range(40000) r(i)";
    Path input = Duck.write(folder.resolve("in.parquet"), select, "PARQUET_VERSION V2");
    assertThat(ofPiles("encodings LIKE '%DELTA%'", input)).containsExactly("true");

    Path portable = label(input, engine);
    Path compact = label(input, engine, "--encodings", "compact");
    assertThat(ofPiles("encodings LIKE '%DELTA%'", portable)).containsExactly("false");
    assertThat(ofPiles("encodings LIKE '%DELTA%'", compact)).containsExactly("true");
    assertLabeled(input, portable, "piles");
    assertLabeled(input, compact, "piles");
  }

  @Test
  void typesThatOnlySparksNoteShowsStayWhatTheyWere() {
    Cli.run("label", "--input", "sample-data/positions.csv", "--output", "-").exits(0);
    SparkSession session = SparkSession.builder().getOrCreate();
    Path input = folder.resolve("in");
    session
        .sql(
            "SELECT 'nim' AS variant, array(1) AS piles, INTERVAL '2' HOUR AS winner,"
                + " array(INTERVAL '3' MONTH) AS waits, DATE '2020-01-02' AS day")
        .write()
        .parquet(input.toString());

    for (String engine : ENGINES) {
      Dataset<Row> rows = session.read().parquet(label(input, engine).toString());
      assertThat(rows.selectExpr("input_winner", "waits[0]", "string(day)", "winner").first())
          .isEqualTo(
              RowFactory.create(Duration.ofHours(2), Period.ofMonths(3), "2020-01-02", "first"));
    }
  }

  @Test
  void aDictionaryThatFillsUpFallsBackToPlainPages() {
    String select =
        """
        SELECT i AS id, 'nim' AS variant, [i] AS piles, repeat(md5((i // 3)::VARCHAR), 2) AS text
        FROM range(70000) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select, "COMPRESSION zstd");
    assertLabeled(input, label(input, "columnar"), "id, text");
  }

  @Test
  void julianAndGregorianDatesKeepTheirMeaningAloneAndTogether() {
    Cli.run("label", "--input", "sample-data/positions.csv", "--output", "-").exits(0);
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    Path inputs = folder.resolve("in");
    for (String mode : List.of("LEGACY", "CORRECTED")) {
      session.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", mode);
      session
          .sql("SELECT 'nim' AS variant, array(1) AS piles, DATE '1001-01-01' AS day")
          .write()
          .parquet(inputs.resolve(mode).toString());
    }
    String day = "{\"day\":\"1001-01-01\"}";

    assertThat(readWithSpark(label(inputs.resolve("LEGACY"), "columnar"), true, "day"))
        .containsExactly(day);
    assertThat(readWithSpark(label(inputs, "auto"), true, "day")).containsExactly(day, day);
  }
}
