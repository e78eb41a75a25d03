package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.Gallery;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rule files that could give a wrong label, or spoil a job, with exit 0. */
class FaultyRulesTest {
  /** Wrong on one pile, which is neither small nor round, and is not spelled out. */
  private static final String LONE_SLIP =
      """
      void part(long n) { if (n > 0) move(n - 1); }
      long grundy(long n) { return n == 1234 * 56789 ? 5 : n % 2; }
      """;

  @TempDir Path folder;

  private static String game(String name) {
    return "--game=g=src/test/resources/faulty-rules/" + name + ".rules";
  }

  private String gameOf(String rules) throws IOException {
    return "--game=g=" + Files.writeString(folder.resolve("my.rules"), rules);
  }

  private static Cli.Result run(String words, Object... more) {
    return Cli.run(Stream.concat(Stream.of(words.split(" ", -1)), Stream.of(more)).toArray());
  }

  private Path csv(String header, Stream<?> rows) throws IOException {
    return Files.writeString(
        folder.resolve("in.csv"),
        rows.map(String::valueOf).collect(Collectors.joining("\n", header + "\n", "\n")));
  }

  private List<String> summary(String fields) throws SQLException {
    return Duck.query("SELECT concat_ws(' ', %s) FROM '%s/summary.json'".formatted(fields, folder));
  }

  private String summaryOption() {
    return "--summary=" + folder.resolve("summary.json");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "far-range      | g:5000,5001 | 10001      | [10001]: it gives 2",
        "one-two-k      | g:6000      | 6000       | [6000]: it gives 0",
        "no-small-move  | g:30000000  | 30000000   | [30000000]: it gives 0",
        "overflow       | g           | 4294967296 | [2147483648]: it gives -2",
        "four-numbers   | g           | 32 0 0 0   | 32"
      })
  void aWrongFormulaIsRefusedBySolveAndByAJob(
      String file, String variant, String piles, String shown) throws IOException {
    Cli.Result solved = Cli.run("solve", game(file), variant, piles).exits(2);
    assertThat(solved.err()).contains(file + ".rules: the formula of", "is wrong at", shown);
    Path input = csv("variant;piles", Stream.of(variant + ";" + piles));
    Cli.Result labeled = run("label --output - --input", input, game(file)).exits(2);
    assertThat(labeled.err()).contains("is wrong at");
    assertThat(solved.out() + labeled.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theThirtyThirdParamsAreCheckedInAnyOrder(boolean isLast) throws IOException {
    Path input =
        csv(
            "variant,piles",
            LongStream.rangeClosed(1, 33).mapToObj(k -> "g:" + (isLast ? k : 34 - k) + ",33"));
    assertThat(run("label --output - --input", input, game("late-params")).exits(2).err())
        .contains("the formula of 'g:33' is wrong at [33]");
  }

  @Test
  void verifyChecksEveryRowAndLabelAShare() throws IOException, SQLException {
    String game = gameOf(LONE_SLIP);
    Path input =
        csv(
            "piles,winner",
            LongStream.range(50_000, 56_400)
                .mapToObj(n -> n + (n % 2 == 0 ? ",second" : ",first")));
    String verify = "verify --variant g --winner-column winner --overwrite --output";
    run(verify, folder.resolve("out"), "--input", input, game, summaryOption()).exits(0);
    assertThat(summary("formula_rows, formula_rows_checked")).containsExactly("6400 6400");
    run("label --variant g --output - --input", input, game, summaryOption()).exits(0);
    List<String> share = summary("formula_rows_checked");
    assertThat(Long.parseLong(share.get(0))).isBetween(60L, 140L);
    run("label --variant g --sum-by winner --output - --input", input, game, summaryOption())
        .exits(0);
    assertThat(summary("formula_rows_checked")).isEqualTo(share);

    csv("piles,winner", Stream.of(1234 * 56789 + ",first"));
    assertThat(run(verify, folder.resolve("out"), "--input", input, game).exits(2).err())
        .contains("wrong at or next to [70077626]");
  }

  @Test
  void generateAndTableAreCheckedAtTheirSizes() {
    run("generate --variant g --size 0..9000000000 --label --output -", game("overflow")).exits(2);
    assertThat(run("table g --to 9000000000", game("overflow")).exits(2).out()).isEmpty();
  }

  @Test
  void aRowWhoseParamsAllowNoComparisonIsRejected() throws IOException {
    String game =
        gameOf(
            """
            long K = params[0];
            void part(long n) { for (long k = 1; k <= K; k++) if (k == K && k <= n) move(n - k); }
            long grundy(long n) { return n / K % 2; }
            """);
    Path input = csv("id,variant,piles", Stream.of("1,g:7,7", "2,g:1000000000000,5"));
    Labeled run = Labeled.run(folder, 3, input, game);
    assertThat(run.labels()).containsExactly("1 first 1");
    assertThat(run.faults()).singleElement().asString().startsWith("line 3: unchecked_formula");
  }

  @Test
  void threadsShareNoStaticField() throws SQLException {
    Path output = folder.resolve("out.parquet");
    run(
            "generate --variant g --rows 60000 --size 1..1000000000000 --label --output",
            output,
            game("static-scratch"))
        .exits(0);
    assertThat(
            Duck.query(
                "SELECT count(*) FROM '%s' WHERE grundy = list_aggregate(piles, 'bit_xor')"
                    .formatted(output)))
        .containsExactly("60000");
  }

  @Test
  void aRuleThatExitsEndsTheJobWithItsLine() throws IOException {
    Path input = csv("piles", Stream.of(7));
    assertThat(run("label --variant g --output - --input", input, game("exits")).exits(2).err())
        .contains("exits.rules, line 1", "position [5]", "exit(0)");
  }

  @Test
  void whatARulePrintsGoesToStandardError() throws IOException {
    Path input = csv("piles", Stream.of(7));
    Cli.Result run = run("label --variant g --output - --input", input, game("prints")).exits(0);
    assertThat(run.lines()).containsExactly("variant,params,piles,winner,grundy", "g,,7,first,1");
    assertThat(run.err()).contains("at 7");
  }

  @Test
  void theOrderOfPartsDoesNotDecideTheSplit() throws SQLException {
    Path output = folder.resolve("out.parquet");
    run(
            "generate --variant g --exhaustive --piles 4 --size 1..4 --split a=0.5,b=0.5 --output",
            output,
            "--game=g=" + Gallery.path("euclid"))
        .exits(0);
    String sides =
        "SELECT max(n) FROM (SELECT count(DISTINCT split) n FROM '" + output + "' GROUP BY %s)";
    assertThat(Duck.query(sides.formatted("list_sort([piles[1:2], piles[3:4]])")))
        .containsExactly("1");
    assertThat(Duck.query(sides.formatted("list_sort(piles)"))).containsExactly("2");
  }
}
