package dev.nimsum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.api.Labeler;
import dev.nimsum.api.Nimsum;
import dev.nimsum.api.Play;
import dev.nimsum.api.Solution;
import dev.nimsum.game.Gallery;
import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Games from rule files, and the columns of {@code --add}, in every way in. */
class RuleGameJobsTest extends SqlSuite {
  @TempDir Path folder;

  private static String game(String name) {
    return "--game=" + name + "=" + Gallery.path(name);
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.nimsum.game.chomp", Gallery.path("chomp").toAbsolutePath().toString());
  }

  @Test
  void labelGivesMovesRejectsAndTheRowsOfAFormula() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"),
            "id,variant,params,piles\n1,chomp,,2 2\n2,chomp,,1 2\n3,euclid,,2 7\n4,tokens,\"0,1,1,2\",0 1\n5,misere-divisors,,4\n6,chomp,,90 90 90 90\n");
    Labeled labeled =
        Labeled.run(
            folder,
            3,
            input,
            game("chomp"),
            game("euclid"),
            game("tokens"),
            game("divisors"),
            "--moves=one",
            "--max-positions=9999",
            "--summary",
            folder.resolve("summary.json"));
    assertThat(labeled.labels())
        .containsExactly("1 first 2", "3 first 3", "4 first 1", "5 first null");
    assertThat(labeled.rows())
        .map(row -> row.get("move").asText())
        .containsExactly("[2 1]", "[2 3]", "1:1", "1:2");
    assertThat(labeled.rejects())
        .map(row -> row.get("reason").asText())
        .containsExactly("bad_position", "search_limit");
    assertThat(Duck.query("SELECT formula_rows FROM '%s/summary.json'".formatted(folder)))
        .containsExactly("1");
  }

  @Test
  void theyAreSummedWithOtherGames() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("in.csv"), "k,variant,piles\na,divisors,8\na,nim,1\na,chomp,2 2\n");
    assertThat(
            Cli.run(
                    "label",
                    "--input",
                    input,
                    "--sum-by=k",
                    game("divisors"),
                    game("chomp"),
                    "--output=-")
                .exits(0)
                .lines())
        .contains("a,sum,,second,0");
  }

  @ParameterizedTest
  @CsvSource({
    "chomp, 1..6",
    "euclid, 1..1000000000",
    "mock-turtles, 1..1000000000",
    "silver-dollar, 1..30",
    "tree, 0..9",
    "divisors, 1..1000000"
  })
  void generatedRowsAreValidAndBalanced(String name, String size) {
    Path rows = folder.resolve("rows.parquet");
    Cli.run(
            "generate",
            game(name),
            "--variant",
            name,
            "--piles=2..6",
            "--size",
            size,
            "--rows=60",
            "--losing-share=0.5",
            "--output",
            rows)
        .exits(0);
    assertThat(Cli.run("label", game(name), "--input", rows, "--output=-").exits(0).lines())
        .filteredOn(line -> line.contains(",second,"))
        .hasSize(30);
  }

  @Test
  void everyValidPositionOfABoardIsListedOnce() {
    assertThat(
            Cli.run(
                    "generate",
                    game("chomp"),
                    "--variant=chomp",
                    "--board=3,3",
                    "--exhaustive",
                    "--output=-")
                .exits(0)
                .lines())
        .hasSize(1 + 10);
    assertThat(
            Cli.run("generate", "--variant=nim", "--board=1,3,5,7", "--exhaustive", "--output=-")
                .exits(0)
                .lines())
        .hasSize(1 + 384)
        .contains("383,nim,,1 3 5 7");
    assertThat(
            Cli.run(
                    "generate",
                    "--variant=nim",
                    "--board=2,2",
                    "--exhaustive",
                    "--distinct",
                    "--output=-")
                .exits(0)
                .lines())
        .hasSize(1 + 6);
    assertThat(
            Cli.run(
                    "generate",
                    "--variant=nim",
                    "--board=1,3,5,7",
                    "--rows=300",
                    "--near-miss",
                    "--output=-")
                .exits(0)
                .lines()
                .subList(1, 301))
        .allMatch(line -> line.matches(".*,[01] [0-3] [0-5] [0-7]"));
    assertThat(
            Cli.run(
                    "generate",
                    "--variant",
                    "nim",
                    "wythoff",
                    "--piles=3..4",
                    "--rows=2",
                    "--output=-")
                .exits(0)
                .out())
        .containsPattern("wythoff,,\\d+ \\d+\\s*$");
  }

  @Test
  void aFailureIsShrunkToAValidPosition() {
    Path out = folder.resolve("out");
    String said =
        Cli.run(
                "verify",
                game("chomp"),
                "--variant=chomp",
                "--piles=2..4",
                "--size=2..9",
                "--rows=200",
                "--protocol=lines",
                "--solver=awk '{ print 1 }'",
                "--output",
                out)
            .exits(1)
            .out();
    assertThat(out.resolve("counterexample.in")).hasContent("2 3 2");
    assertThat(said).contains("chomp [3, 2]");
  }

  @Test
  void solveExplainsAndTableObservesAPeriod() {
    assertThat(Cli.run("solve", game("euclid"), "euclid", 1, 1_000_000_000_000L).exits(0).out())
        .contains("grundy: 999999999999", "not looked for", "formula");
    assertThat(
            Cli.run("table", game("hexadecimal"), "hexadecimal:7,7", "--period", "--to=500")
                .exits(0)
                .out())
        .contains("\"period\": null, \"observed_preperiod\": 71, \"observed_period\": 12");
  }

  @Test
  void addedColumnsAreReadAlikeByDuckDbSqlAndTheApi() {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT i id, ['nim', 'chomp', 'pointing', 'kayles'][1 + i % 4] variant, [i % 5 + i % 3, i % 3][:i % 7] piles FROM range(9000) r(i)");
    Path out = folder.resolve("out.parquet");
    String[] added = {"winning_count", "legal_count", "legal_moves", "plies"};
    Cli.run(
            "label",
            game("chomp"),
            "--input",
            input,
            "--add",
            String.join(",", added),
            "--output",
            out)
        .exits(0);

    assertThat(
            Duck.query(
                "SELECT legal_moves::VARCHAR, plies FROM '%s' WHERE variant = 'nim' AND piles = [1, 1] LIMIT 1"
                    .formatted(out)))
        .containsExactly(
            "[{'move': '1:0', 'piles': [0, 1], 'wins': false}, {'move': '2:0', 'piles': [1, 0], 'wins': false}]|2");
    assertThat(
            Duck.query(
                "SELECT count(*) FROM '%s' WHERE len(legal_moves) IS NOT DISTINCT FROM legal_count AND (legal_count IS NULL) = (variant = 'pointing')"
                    .formatted(out)))
        .containsExactly("9000");
    assertRows(
        spark().read().parquet(out.toString()),
        Labeler.labelAdding(spark().read().parquet(input.toString()), added));

    Solution solution =
        new Nimsum()
            .withGame("one", "void part(long n) { if (n > 0) move(n - 1); }")
            .solve("one", 3);
    assertThat(List.of(solution.winningCount(), solution.legalCount(), solution.plies()))
        .containsExactly(1L, 1L, 3L);
    assertThat(solution.legalMoves(9)).containsExactly(new Play("1:2", List.of(2L), true));
  }

  @Test
  void theOracleGradesAndGoesOnAfterABadRequest() {
    InputStream real = System.in;
    System.setIn(
        new ByteArrayInputStream(
            """
        {"piles": [1, 3], "move": "2:1"}
        {"piles": [1, -3]}
        oops
        {"piles": [1, 3], "move": [1, 2]}
        """
                .getBytes(UTF_8)));
    try {
      List<String> lines =
          Cli.run("solve", "nim", "--protocol=jsonl", "--moves=none", "--add=plies")
              .exits(2)
              .lines();
      assertThat(lines.get(0))
          .isEqualTo(
              "{\"winner\": \"first\", \"grundy\": 2, \"plies\": 3, \"grade\": \"optimal\"}");
      assertThat(lines.subList(1, 3)).allMatch(line -> line.startsWith("{\"error\": "));
      assertThat(lines.get(3)).endsWith("\"blunder\"}");
    } finally {
      System.setIn(real);
    }
  }
}
