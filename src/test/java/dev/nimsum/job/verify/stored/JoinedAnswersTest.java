package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.Shuffles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The matching of answers, against DuckDB's join. */
class JoinedAnswersTest {
  @TempDir Path folder;

  /** Some ids have no answer, no row, two answers, or two rows that lie in different tasks. */
  @ParameterizedTest
  @CsvSource({"500000, i, columnar", "250000, 'concat(chr(233), i)', sql"})
  void findsWhatAJoinFinds(int rows, String id, String engine) {
    compareWithAJoin(rows, id, engine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"i", "repeat('x', i % 300) || i"})
  void findsTheSameWhereBucketsSpill(String id) {
    Shuffles.spillsIn("2k", () -> compareWithAJoin(25_000, id, "columnar"));
  }

  private void compareWithAJoin(int rows, String id, String engine) {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            """
            SELECT place, (%s) AS id, place %% 3 AS piles, md5(place::VARCHAR) AS note
            FROM (SELECT place, if(place %% 1000 = 999, %2$d - place, place) AS i FROM range(%2$d) r(place))
            """
                .formatted(id, rows),
            "ROW_GROUP_SIZE 10000");
    Path answers =
        Duck.write(
            folder.resolve("answers.parquet"),
            """
            SELECT (%s) AS id, [i] AS ignored, if((i %% 3 = 0) = (i %% 101 = 0), 'first', 'second') AS winner
            FROM (FROM range(%d) r(i) WHERE i %% 997 > 0 UNION ALL FROM range(5, 90000, 5003))
            ORDER BY hash(i)
            """
                .formatted(id, rows + 50),
            "ROW_GROUP_SIZE 10000");
    Path output = folder.resolve("out");

    Cli.run(
            "verify",
            "--input",
            input,
            "--variant=nim",
            "--answers",
            answers,
            "--id-column=id",
            "--winner-column=winner",
            "--engine",
            engine,
            "--output",
            output)
        .exits(1);

    String expected =
        """
        FROM (
          SELECT place, id, CASE
            WHEN place IS NULL THEN 'extra_id'
            WHEN answers IS NULL THEN 'missing_answer'
            WHEN answers > 1 OR place > min(place) OVER (PARTITION BY id) THEN 'duplicate_id'
            WHEN (piles > 0) != (winner = 'first') THEN 'wrong_answer' END AS verdict
          FROM %s FULL JOIN (SELECT id, count(*) answers, min(winner) winner FROM %s GROUP BY id) USING (id)
        ) WHERE verdict IS NOT NULL
        """
            .formatted(Duck.scan(input), Duck.scan(answers));
    String found = "SELECT place, id, verdict FROM " + Duck.scan(output.resolve("mismatches"));
    assertThat(Duck.difference(expected, found)).isEmpty();
    assertThat(Duck.query("SELECT DISTINCT verdict FROM (" + found + ")")).hasSize(4);
  }

  /** Each task writes its own file of mismatches. */
  @Test
  void answersWithNoIdAreSpreadOverTheTasks() {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT i AS id, 1 AS piles, md5(i::VARCHAR) AS note FROM range(100000) r(i)",
            "ROW_GROUP_SIZE 10000");
    Path answers =
        Duck.write(
            folder.resolve("answers.parquet"),
            "SELECT if(i % 2 = 0, i // 2, NULL) AS id, 'first' AS winner, md5(i::VARCHAR) AS note FROM range(2 * 100000) r(i)",
            "ROW_GROUP_SIZE 10000");
    Path output = folder.resolve("out");
    Cli.run(
            "verify",
            "--input",
            input,
            "--variant=nim",
            "--answers",
            answers,
            "--id-column=id",
            "--winner-column=winner",
            "--output",
            output)
        .exits(1);
    assertThat(
            Duck.query(
                "SELECT verdict || ' ' || count(*) FROM %s GROUP BY verdict"
                    .formatted(Duck.scan(output.resolve("mismatches")))))
        .containsExactly("extra_id 100000");
    assertThat(output.resolve("mismatches").toFile().list()).hasSizeGreaterThan(1);
  }
}
