package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.Gallery;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.sample.Played;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartOptionTest {
  private static final String START = "..../..../..../....";

  @TempDir Path folder;

  private static Cli.Result run(String words, Object... more) {
    Stream<String> game = Stream.of("--game", "cram=" + Gallery.path("cram"));
    return Cli.run(
        Stream.of(Arrays.stream(words.split(" ", -1)), Arrays.stream(more), game)
            .flatMap(arguments -> arguments)
            .toArray());
  }

  private static List<String> query(String select, Path result, String rest) {
    return Duck.query("select %s from %s %s".formatted(select, Duck.scan(result), rest));
  }

  @Test
  void tasksGiveTheBoardsThatOneThreadGives() {
    Path out = folder.resolve("boards.parquet");
    run(
            "generate --variant cram --rows 9001 --seed 7 --losing-share 0.5 --start "
                + START
                + " --label --output",
            out)
        .exits(0);
    Rulebook rulebook = new Rulebook(UserRules.NONE.withGame("cram", Gallery.file("cram")));
    assertThat(query("board, winner", out, "order by id"))
        .isEqualTo(
            Played.rows(rulebook, "cram", 9001, "half", START).stream()
                .map(row -> row.text() + (row.isLost() ? "|second" : "|first"))
                .toList());
  }

  @Test
  void distinctBoardsOfTwoGamesKeepTheirMirrorImagesOnOneSide() {
    Path out = folder.resolve("set.parquet");
    run(
            "generate --variant cram misere-cram --rows 800 --distinct --losing-share 0.25 --start "
                + START
                + " --split train=0.5,test=0.5 --label --output",
            out)
        .exits(0);
    String turned = "least(board, reverse(board))";
    assertThat(
            query(
                "variant, count(distinct %s), count_if(winner = 'second')".formatted(turned),
                out,
                "group by 1"))
        .containsExactlyInAnyOrder("cram|400|100", "misere-cram|400|100");
    assertThat(query("count(distinct split)", out, "group by " + turned + " having count(*) > 1"))
        .hasSizeGreaterThan(50)
        .containsOnly("1");
    assertThat(query("distinct split", out, "")).hasSize(2);
  }

  @Test
  void eachDrawOfTheParamsIsPlayedByItsOwnRules() {
    Path out = folder.resolve("takes.parquet");
    run("generate --variant subtraction:{K} --param K=3..5 --start 20 --rows 500 --output", out)
        .exits(0);
    assertThat(
            query("K, list_sort(list(distinct piles[1]))::varchar", out, "group by 1 order by 1"))
        .containsExactly(
            "3|[2, 5, 8, 11, 14, 17, 20]", "4|[0, 4, 8, 12, 16, 20]", "5|[0, 5, 10, 15, 20]");
  }

  @Test
  void aConfigFileHoldsSeveralBoardsWithAnyCells() throws IOException {
    Path config = Files.writeString(folder.resolve("c.properties"), "start=#;|,. ; =!/:#; ${a}\n");
    assertThat(
            run("generate --variant cram --exhaustive --output - --config", config)
                .exits(0)
                .lines())
        .containsExactly(
            "id,variant,params,board", "0,cram,,\"#;/,.\"", "1,cram,,=!/:#", "2,cram,,${a}");
  }

  @Test
  void anAppendKnowsItsStartsHoweverTheyAreSpelled() {
    Path out = folder.resolve("result");
    String append = "generate --variant nim --rows 10 --mode append --output";
    run(append, out, "--start", "1, 2").exits(0);
    run(append, out, "--start", "[1 2]").exits(0);
    assertThat(query("count(*)", out, "")).containsExactly("10");
    run(append, out, "--start", "1", "--start", "2").exits(0);
    assertThat(query("count(*)", out, "")).containsExactly("20");
  }

  @Test
  void testsKeepToTheirLayout() throws IOException {
    Path tests = folder.resolve("tests");
    run(
            "generate --variant kayles --start 3,4 --exhaustive --format judge --output",
            tests,
            "--layout",
            "{pile pile}...")
        .exits(0);
    // A pile of 3 or 4 could also be split, for which the layout has no room.
    assertThat(Files.readAllLines(tests.resolve("001.in")))
        .hasSize(4 * 5)
        .doesNotHaveDuplicates()
        .allMatch(line -> line.matches("[0-3] [0-4]"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          generate --variant cram | as in --start ..../..../....
          generate --variant cram --board ../.. | use --start
          generate --variant nim --start 3 --size 1..9 | contradict each other
          generate --variant cram --start .. --total-piles 9 | a board has none
          generate --variant cram nim --start 3 | generate them apart
          generate --variant cram nim --start .. | generate this one apart
          generate --variant cram --start .. --param Board=1..2 | give it another name
          generate --variant nim --start 1,2,3 --total-piles 2 | no room for 3 piles
          verify --variant nim --start 1;2;3 --rows 2 --protocol lines --solver cat | 3 starts would get no case
          verify --input sample-data/positions.parquet --start 3 --protocol lines --solver cat | drop them or the input
          """)
  void aRefusalSaysWhatToDoAndWritesNothing(String command, String advice) {
    assertThat(run(command + " --output", folder.resolve("out")).exits(2).err()).contains(advice);
    assertThat(folder).isEmptyDirectory();
  }
}
