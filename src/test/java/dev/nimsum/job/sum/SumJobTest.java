package dev.nimsum.job.sum;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.Shuffles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SumJobTest {
  @TempDir Path folder;

  private Cli.Result sum(String csv, Object... options) throws IOException {
    Path input = Files.writeString(folder.resolve("in.csv"), csv);
    Stream<Object> common = Stream.of("label", "--input", input, "--sum-by=key", "--output=-");
    return Cli.run(Stream.concat(common, Stream.of(options)).toArray());
  }

  /** Kayles has the values 0 1 2 3 1 4 (OEIS A002186). */
  @Test
  void rowsOfAKeyAreOneGameWhereverTheyStand() throws IOException {
    String csv =
        """
        key,variant,piles
        z,nim,3
        mixed,kayles,5
        pooled,misere-nim,1
        z,nim,5 6
        mixed,staircase,7 1 1
        pooled,misere-nim,1 1
        alone,wythoff,3 5
        mixed,nim,1
        """;
    assertThat(sum(csv).exits(0).lines())
        .containsExactly(
            "key,variant,params,winner,grundy",
            "z,nim,,second,0",
            "mixed,sum,,first,3",
            "pooled,misere-nim,,second,",
            "alone,wythoff,,second,");
  }

  @Test
  void oneBadRowRejectsItsWholeKeyAndEveryRowIsListed() throws IOException {
    String csv =
        """
        key,variant,piles
        good,nim,1
        typo,nim,2
        typo,nim,x
        ,nim,4
        two rules,misere-nim,1
        two rules,nim,1
        not alone,wythoff,1 2
        not alone,wythoff,1 2
        steps,staircase,1
        steps,staircase,2
        """;
    Path summary = folder.resolve("summary.json");
    Cli.Result result = sum(csv, "--summary", summary).exits(3);

    assertThat(result.lines()).hasSize(2).endsWith("good,nim,,first,1");
    assertThat(result.err().lines().filter(line -> line.startsWith("{")))
        .map(line -> line.replaceAll(".*\"line (\\d+)\",\"reason\":\"(\\w+).*", "$1 $2"))
        .containsExactly(
            "3 bad_sum",
            "4 bad_pile",
            "5 missing_key",
            "6 bad_sum",
            "7 bad_sum",
            "8 bad_sum",
            "9 bad_sum",
            "10 bad_step",
            "11 bad_step");
    assertThat(summary)
        .content()
        .contains("\"rows_read\" : 10", "\"rows_rejected\" : 9", "\"games\" : 1");
  }

  @Test
  void aStaircaseMayBeStoredOneRowAStepInAnyOrder() throws IOException {
    String csv =
        """
        key,step,variant,pile
        a,3,staircase,4
        a,65,staircase,2
        a,1,staircase,1
        a,2,staircase,9
        b,2.0,staircase:ground,5
        b,1,staircase:ground,8
        repeated,70,staircase,1
        repeated,70,staircase,1
        zero,0,staircase,1
        """;
    Cli.Result result = sum(csv, "--step-column=step").exits(3);
    assertThat(result.lines())
        .hasSize(3)
        .endsWith("a,staircase,,first,7", "b,staircase,ground,first,5");
    assertThat(result.err()).contains("the same step", "the step is '0'");
  }

  @Test
  void theShuffleCarriesOneValueForEachKeyOfEachTask() {
    String select =
        "SELECT DATE '2026-01-01' + (i % 7)::INT AS day, (hash(i) >> 2)::BIGINT pile FROM range(400000) r(i)";
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = folder.resolve("out");
    long shuffled =
        Shuffles.recordsWrittenBy(
            () ->
                Cli.run(
                        "label",
                        "--input",
                        input,
                        "--variant=nim",
                        "--sum-by=day",
                        "--output",
                        output)
                    .exits(0));

    assertThat(shuffled).isEqualTo(7 * 2);
    assertThat(
            Duck.difference(
                "SELECT day, bit_xor(pile) FROM (" + select + ") GROUP BY day",
                "SELECT day, grundy FROM " + Duck.scan(output)))
        .isEmpty();
  }

  /** More keys than a task holds at a time, each with rows in both tasks. */
  @ParameterizedTest
  @ValueSource(strings = {"i * 7919 % 200000 - 1000", "'ключ ' || i * 7919 % 200000"})
  void manyKeysAddUpAsInAGrouping(String key) {
    String select =
        "SELECT %s AS match, (hash(i) >> 1)::BIGINT pile FROM range(500000) r(i)".formatted(key);
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = folder.resolve("out");
    Cli.run("label", "--input", input, "--variant=nim", "--sum-by=match", "--output", output)
        .exits(0);
    assertThat(
            Duck.difference(
                "SELECT match, bit_xor(pile) FROM (" + select + ") GROUP BY match",
                "SELECT match, grundy FROM " + Duck.scan(output)))
        .isEmpty();
  }

  /**
   * A third of the rows have one key. Some keys are pools of misère Nim, some mix games, and some
   * have a bad row. A pile of the game {1, 2} has the value of its rest by 3.
   */
  @ParameterizedTest
  @CsvSource({"k - 9, out", "'repeat(chr(233), (k % 7) * 50) || k', out.parquet"})
  void bucketsThatDoNotFitSpill(String key, String name) {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            """
            SELECT place, %s AS match, if(place %% 1009 = 1 AND k > 0, -1, (hash(place) %% 4)::INT) AS pile,
              CASE WHEN k %% 4 = 1 THEN 'misere-nim' WHEN place %% 5 = 0 THEN 'subtraction:1,2' ELSE 'nim' END AS variant
            FROM (SELECT place, if(place %% 3 = 0, 0, 1 + place * 7919 %% 5003) AS k FROM range(30000) r(place))
            """
                .formatted(key),
            "ROW_GROUP_SIZE 4096");
    Path output = folder.resolve(name);
    Path rejects = folder.resolve("bad.jsonl");
    Shuffles.spillsIn(
        "1k",
        () ->
            Cli.run(
                    "label",
                    "--input",
                    input,
                    "--sum-by=match",
                    "--output",
                    output,
                    "--rejects",
                    rejects)
                .exits(3));

    String expected =
        """
        SELECT match, min(place) AS place, if(count(DISTINCT variant) > 1, 'sum', split(min(variant), ':')[1]) AS game,
          if(game = 'misere-nim', NULL, bit_xor(if(variant = 'nim', pile, pile %% 3))) AS grundy,
          if(coalesce(grundy > 0, bit_xor(pile) != (max(pile) < 2)::INT), 'first', 'second') AS winner
        FROM %s GROUP BY match HAVING min(pile) >= 0
        """
            .formatted(Duck.scan(input));
    String order = name.equals("out") ? " ORDER BY match" : "";
    assertThat(
            Duck.query("SELECT match, variant, grundy, winner FROM " + Duck.scan(output) + order))
        .isEqualTo(
            Duck.query(
                "SELECT match, game, grundy, winner FROM (%s)%s"
                    .formatted(expected, order.isEmpty() ? " ORDER BY place" : order)));
    assertThat(Duck.query("SELECT row.place FROM '%s'".formatted(rejects)))
        .isEqualTo(
            Duck.query(
                "SELECT place FROM %s QUALIFY min(pile) OVER (PARTITION BY match) < 0 ORDER BY place"
                    .formatted(Duck.scan(input))));
  }

  @Test
  void movesAreRefused() throws IOException {
    assertThat(sum("key,variant,piles\n1,nim,1", "--moves=one").exits(2).err()).contains("--moves");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "key,piles/a,3/b,1/a,3,4",
        "piles,key/3,a/1,b/3,4,a",
        "{'key':'a','piles':3}/{'key':'b','piles':1}/{'key': 'a','piles':",
        "{'key':7,'piles':3}/{'key':8,'piles':1}/{'key': 7,'piles':"
      })
  void aMalformedRowRejectsItsKeyToo(String rows) throws IOException {
    String format = rows.startsWith("{") ? "jsonl" : "csv";
    Cli.Result result =
        sum(rows.replace('/', '\n').replace('\'', '"'), "--variant=nim", "--input-format", format);
    assertThat(result.exits(3).lines()).hasSize(2).last().asString().endsWith(",first,1");
    assertThat(result.err()).contains("malformed_row", "another row of this key is bad");
  }

  @Test
  void aKeyIsTheSameInFilesOfDifferentTypesOrElseRefused() throws IOException {
    Path json =
        Files.writeString(
            folder.resolve("more.jsonl"), "{\"key\":\"a\",\"pile\":1}\n{\"key\":1,\"pile\":2}");
    String csv = "key,pile\na,4\n1,2";
    assertThat(sum(csv, "--variant=nim", "--input", json).exits(0).lines())
        .hasSize(3)
        .endsWith("a,nim,,first,5", "1,nim,,second,0");
    Path floats = Duck.write(folder.resolve("more.parquet"), "SELECT 1::DOUBLE AS key, 2 pile");
    assertThat(sum(csv, "--variant=nim", "--input", floats).exits(2).err())
        .contains("different types");
  }
}
