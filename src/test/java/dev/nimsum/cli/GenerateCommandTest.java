package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.sample.DataSet;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateCommandTest {
  @TempDir Path folder;

  private static Cli.Result run(String words, Object... more) {
    return Cli.run(
        Stream.concat(Arrays.stream(words.split(" ", -1)), Arrays.stream(more)).toArray());
  }

  private static long number(String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      result.next();
      return result.getLong(1);
    }
  }

  @Test
  void aMillionRowsAreHalfLosingDistinctAndOnOneSideEach() throws SQLException {
    Path out = folder.resolve("set");
    run(
            "generate --variant nim --rows 1000000 --piles 3..6 --size 0..100 --losing-share 0.5"
                + " --distinct --split train=0.8,test=0.2 --label --output",
            out)
        .exits(0);
    String from = " from '" + out + "/variant=nim/*.parquet'";
    assertThat(number("select count(*)" + from)).isEqualTo(1_000_000);
    assertThat(number("select count(distinct list_sort([p for p in piles if p > 0]))" + from))
        .isEqualTo(1_000_000);
    assertThat(
            number(
                "select count(*)" + from + " where winner = 'second' and list_bit_xor(piles) = 0"))
        .isEqualTo(500_000);
    assertThat(number("select count(*)" + from + " where split = 'test'"))
        .isBetween(198_000L, 202_000L);
  }

  @Test
  void equivalentPositionsShareASplitEvenAcrossSeeds() throws SQLException {
    for (int seed = 0; seed < 2; seed++) {
      run(
              "generate --variant nim --rows 20000 --piles 1..4 --size 0..6 --split a=0.5,b=0.5 --seed",
              seed,
              "--output",
              folder.resolve(seed + ".parquet"))
          .exits(0);
    }
    String sides =
        "(select count(distinct split) n, min(split) side from '"
            + folder
            + "/*.parquet' group by list_sort([p for p in piles if p > 0]))";
    assertThat(number("select max(n) from " + sides)).isOne();
    assertThat(number("select count(*) from " + sides + " where side = 'a'")).isBetween(80L, 130L);
  }

  @Test
  void aThousandTestsSortAsTheirNumbersDo() {
    Path tests = folder.resolve("tests");
    run("generate --variant nim --rows 1000 --format judge --protocol single --output", tests)
        .exits(0);
    assertThat(tests.toFile().list((parent, name) -> name.endsWith(".in")))
        .hasSize(1000)
        .contains("0001.in", "0101.in", "1000.in");
  }

  @Test
  void tasksGiveTheRowsThatOneThreadGivesBackwards() {
    List<String> variants = List.of("nim", "subtraction:3");
    List<String> lines =
        run("generate --variant nim subtraction:3 --rows 9001 --seed 5 --losing-share 0.3 --edge-cases --output -")
            .exits(0)
            .lines();
    SampleRequest request =
        new SampleRequest(
            variants,
            9001,
            5,
            new SampleRequest.Shape(null, null),
            false,
            0.3,
            new SampleRequest.Style(true, false, false),
            false,
            null);
    DataSet.Row row = DataSet.plan(request, new Rulebook(), round -> List.of()).new Row();
    assertThat(lines).hasSize(9002).startsWith("id,variant,params,piles");
    for (int id = 9000; id >= 0; id--) {
      row.moveTo(id);
      String piles =
          Arrays.stream(row.piles(), 0, row.count())
              .mapToObj(Long::toString)
              .collect(Collectors.joining(" "));
      assertThat(lines.get(id + 1))
          .isEqualTo(id + (id % 2 == 0 ? ",nim,," : ",subtraction,3,") + piles);
    }
  }

  @Test
  void labelReadsWhatGenerateWroteAndAgreesWithIt() {
    String options = "generate --variant wythoff moore:2 kayles --rows 300 --output";
    run(options, folder.resolve("plain")).exits(0);
    assertThat(
            run("label --moves one --output - --input", folder.resolve("plain"))
                .exits(0)
                .lines()
                .stream()
                .map(GenerateCommandTest::sortedCells))
        .hasSize(301)
        .containsExactlyInAnyOrderElementsOf(
            run(options, "-", "--moves", "one").exits(0).lines().stream()
                .map(GenerateCommandTest::sortedCells)
                .toList());
  }

  private static List<String> sortedCells(String line) {
    return Arrays.stream(line.split(",", -1)).sorted().toList();
  }

  @Test
  void exhaustiveStatesItsSizeFirst() {
    Cli.Result result =
        run("generate --variant nim --exhaustive --piles 0..1 --size 0..1 --label --output -")
            .exits(0);
    assertThat(result.err()).startsWith("nimsum: --exhaustive lists 3 positions");
    assertThat(result.lines())
        .containsExactly(
            "id,variant,params,piles,winner,grundy",
            "0,nim,,[],second,0",
            "1,nim,,0,second,0",
            "2,nim,,1,first,1");
  }

  @Test
  void aRefusalWritesNothing() throws IOException {
    for (String options :
        List.of(
            "--piles 1 --size 1..9 --losing-share 0.5",
            "--split a=0.5",
            "--exhaustive --rows 5",
            "--rows 0")) {
      run("generate --variant nim " + options + " --output", folder.resolve("out")).exits(2);
    }
    try (Stream<Path> left = Files.list(folder)) {
      assertThat(left).isEmpty();
    }
  }

  @Test
  void verifyTestsASolverOnGeneratedCases() throws IOException {
    Path out = folder.resolve("report");
    run(
            "verify --variant nim --rows 200 --losing-share 0.5 --protocol lines --output",
            out,
            "--solver",
            "sed s/.*/first/")
        .exits(1);
    assertThat(Files.readString(out.resolve("_summary.json")))
        .containsPattern("\"rows_wrong\" ?: [1-9]");
    assertThat(out.resolve("counterexample.in")).exists();
  }
}
