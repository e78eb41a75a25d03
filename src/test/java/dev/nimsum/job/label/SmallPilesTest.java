package dev.nimsum.job.label;

import static dev.nimsum.testing.Duck.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.SharedSpark;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Piles below 256 travel as bytes. Here they come in stretches, between larger piles and bad rows,
 * and are labeled again in SQL from the games' published values.
 */
class SmallPilesTest {
  private static final String ROWS =
      """
      SELECT i AS id, %1$s[1 + (hash(i) %% len(%1$s))::INT] AS variant,
        CASE WHEN i BETWEEN 30000 AND 30100 AND i %% 7 = 0 THEN [1, NULL]
          ELSE [(hash(i * 32 + k) %% least(1 + i // 40, if(i // 9000 = 4, 300, 256)))::BIGINT
            FOR k IN range(1 + i %% 19)] END AS piles,
        if(i %% 20000 = 19999, 256, i %% 251) AS extra
      FROM range(60000) r(i)
      """;

  private static final String GRUNDY =
      """
      coalesce(list_bit_xor(CASE variant
        WHEN 'nim' THEN piles
        WHEN 'staircase' THEN piles[1:-1:2]
        WHEN 'staircase:ground' THEN list_filter(piles, lambda pile, place: place % 2 = 0)
        WHEN 'subtraction:2,5' THEN [[0, 0, 1, 1, 0, 2, 1][1 + p % 7] FOR p IN piles]
        WHEN 'subtraction:1,3' THEN [p % 2 FOR p IN piles]
        WHEN 'lasker' THEN [if(p = 0, 0, p + [-1, 0, 0, 1][1 + p % 4]) FOR p IN piles]
      END), 0)::BIGINT
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nim staircase:ground subtraction:2,5 | duckdb | --partition-by=variant",
        "nim staircase staircase:ground subtraction:2,5 subtraction:1,3 lasker | duckdb | --moves=one",
        "staircase lasker subtraction:1,3 | spark | --partition-by=variant",
        "nim subtraction:2,5 | spark | --no-partition"
      })
  void labelsRowsOrderAndStatisticsAreExact(String games, String writer, String option) {
    String variants = "['" + games.replace(" ", "','") + "']";
    Path rows =
        Duck.write(folder.resolve("in.parquet"), ROWS.formatted(variants), "ROW_GROUP_SIZE 18000");
    Path input = writer.equals("spark") ? withOverflowingDictionaries(rows) : rows;
    Path output = folder.resolve("out");

    Cli.run("label", "--input", input, "--output", output, "--max-rejects=15", option).exits(0);

    assertThat(
            Duck.difference(
                "SELECT id, variant, piles, extra, %s AS g, if(g = 0, 'second', 'first') FROM %s WHERE list_count(piles) = len(piles)"
                    .formatted(GRUNDY, scan(rows)),
                "SELECT id, concat_ws(':', variant, params), piles, extra, grundy, winner FROM "
                    + scan(output)))
        .isEmpty();
    String files = "'%s/**/*.parquet'".formatted(output);
    assertThat(
            Duck.query(
                """
                SELECT id FROM read_parquet(%s, filename = true, file_row_number = true)
                QUALIFY id < lag(id) OVER (PARTITION BY filename ORDER BY file_row_number)
                """
                    .formatted(files)))
        .isEmpty();
    assertThat(
            Duck.difference(
                """
                SELECT file_name, min(stats_min_value::BIGINT), max(stats_max_value::BIGINT)
                FROM parquet_metadata(%s) WHERE path_in_schema = 'grundy' GROUP BY ALL
                """
                    .formatted(files),
                "SELECT filename, min(grundy), max(grundy) FROM read_parquet(%s, filename = true) GROUP BY ALL"
                    .formatted(files)))
        .isEmpty();
  }

  /** Its pages of ids give way to plain ones in the middle of a batch. */
  private Path withOverflowingDictionaries(Path rows) {
    Path copy = folder.resolve("copy");
    SparkSession session =
        SparkSession.builder().sparkContext(SharedSpark.context().sc()).getOrCreate().newSession();
    session.conf().set("spark.sql.parquet.enableVectorizedReader", false);
    session
        .read()
        .parquet(rows.toString())
        .coalesce(1)
        .sortWithinPartitions("id")
        .write()
        .option("parquet.dictionary.page.size", 1000)
        .option("parquet.page.row.count.limit", 700)
        .parquet(copy.toString());
    return copy;
  }
}
