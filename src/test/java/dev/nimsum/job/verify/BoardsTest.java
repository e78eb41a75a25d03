package dev.nimsum.job.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.judge.Solvers;
import dev.nimsum.spi.BoardSolver;
import dev.nimsum.testing.Cli;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** Boards between nimsum and other solvers, of which {@code cram.sh} is a brute force. */
class BoardsTest extends VerifyFixture {
  private static final String GAME = "--game=cram=" + Solvers.CRAM;
  private static final String LAYOUT = "--layout=t / {n m / (row /)*n}*t";
  private static final String AFTER = "--answer-format={winner} / {after}";

  /** Right for one row of free cells, up to a length of 4. */
  public static final class Strips implements BoardSolver {
    @Override
    public boolean firstWins(String variant, String params, List<char[][]> boards) {
      return boards.get(0)[0].length > 1;
    }
  }

  private static String solver(String arguments) {
    return "--solver=" + Solvers.script("cram.sh " + arguments);
  }

  private Path boards(int height, int width) throws IOException {
    Random random = new Random(7);
    StringBuilder rows = new StringBuilder("board");
    for (int cell = 0; cell < 40 * height * width; cell++) {
      rows.append(cell % (height * width) == 0 ? "\n" : cell % width == 0 ? "|" : "");
      rows.append(random.nextInt(4) == 0 ? '#' : '.');
    }
    return file("boards.csv", rows + "\n");
  }

  private Cli.Result cram(Path input, Object... options) {
    return verify(
        input, Stream.concat(Stream.of(GAME, "--variant=cram"), Stream.of(options)).toArray());
  }

  private static Cli.Result solve(String input, Object... options) {
    InputStream real = System.in;
    System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
    try {
      return Cli.run(Stream.concat(Stream.of("solve", GAME), Stream.of(options)).toArray());
    } finally {
      System.setIn(real);
    }
  }

  private String written(String name) throws IOException {
    return Files.readString(out().resolve(name));
  }

  @Test
  void aRightSolverPassesWithItsValuesAndMoves() throws IOException {
    Path input = boards(3, 4);
    cram(input, solver("jsonl"), "--protocol=jsonl").exits(0);
    assertThat(summary().at("/moves/optimal").asInt()).isPositive();
    assertThat(summary().at("/moves/lost").asInt()).isPositive();
    cram(input, solver("after"), LAYOUT, AFTER).exits(0);
    assertThat(counts()).isEqualTo("read 40, checked 40, wrong 0, rejected 0, skipped 0");
  }

  @Test
  void aFailureShrinksToTheSmallestBoardAndNamesNoPile() throws Exception {
    String report = cram(boards(3, 4), solver("winner flat"), LAYOUT).exits(1).out();
    assertThat(written("counterexample.in")).isEqualTo("1\n2 1\n.\n.\n");
    assertThat(report).contains("wrong answer on cram ./.", "A winning move is #/#\n");
    assertThat(rows("mismatches", "board")).isNotEmpty().allMatch(board -> board.contains("|"));
    assertThat(report + written("report.html") + junit().getTextContent())
        .doesNotContainIgnoringCase("pile")
        .doesNotContain("stones", "46, ");
  }

  @Test
  void squareBoardsStaySquareIfTheSolverIsNotToldTheirWidth() throws IOException {
    Path input = file("square.csv", "board\n..#/###/###\n");
    cram(input, "--solver=echo second", "--layout={n / (row /)*n}").exits(1);
    assertThat(written("counterexample.in")).isEqualTo("2\n..\n##\n");
  }

  @Test
  void aShrunkBoardHasOnlyCellsOfTheInputAndMayBreakTheRules() throws IOException {
    String rules =
        Files.readString(Solvers.CRAM)
            .replace("void board(char[][] b) {", "void board(char[][] b) { int two = b[1].length;")
            .replace("String dead = \"#\";", "")
            .replace("boolean symmetric = true;", "");
    verify(
            file("free.csv", "board\n...../.....\n"),
            "--game=g=" + file("g.rules", rules),
            "--variant=g",
            LAYOUT,
            "--solver=echo second")
        .exits(1);
    assertThat(written("counterexample.in")).isEqualTo("1\n2 1\n.\n.\n");
  }

  @Test
  void wrongValuesAndMovesAreCaught() throws IOException {
    Path input = boards(3, 4);
    assertThat(cram(input, solver("jsonl value"), "--protocol=jsonl").exits(1).out())
        .contains("the Grundy value is wrong", "  board     ");
    assertThat(cram(input, solver("after hasty"), LAYOUT, AFTER).exits(1).out())
        .contains("blunder on cram ");
  }

  @Test
  void aStoredMoveIsTheBoardAfterItInAnySpelling() throws IOException {
    Path rules = file("g.rules", Files.readString(Solvers.CRAM).replace("\"#\"", "\"#<\""));
    Path input =
        file(
            "moves.csv",
            """
            board,move
            .../...,.#. | .#.
            .../...,".#.
            .#."
            .../...,.<./.#.
            ..+#,#+##
            ../..,none
            ....,##..
            <../...,<#./...
            .../...,.#./.#
            ..,1:0
            ..,none
            """);
    for (String option : List.of("--move-column=move", "--after-columns=move")) {
      String report =
          verify(input, "--game=g=" + rules, "--variant=g", option, "--all-rows").exits(1).out();
      assertThat(String.join(" ", rows("graded", "verdict")))
          .isEqualTo(
              "correct correct correct correct correct blunder illegal malformed_output illegal illegal");
      assertThat(report).contains("repeat    nimsum solve g .. --game g=");
    }
    assertThat(written("report.html"))
        .contains("<pre class=grid>&lt;..\n...</pre>", "Cells in play")
        .doesNotContain("<..");
  }

  @Test
  void suppliedTestsAreRowsOfBoards() throws IOException {
    file("tests/1.in", "2\r\n2 3\r\n...\r\n...\r\n1 5\r\n.....\r\n");
    file("tests/1.ans", "first\n.#./.#.\nfirst\n##...\n");
    Path tests = folder.resolve("tests");
    cram(tests, LAYOUT, AFTER, "--judge-answers").exits(1);
    assertThat(rows("mismatches", "file", "case", "board", "expected"))
        .containsExactly("1.in|2|.....|second");
    cram(tests, LAYOUT, solver("winner")).exits(0);
    assertThat(cram(tests, LAYOUT, solver("winner"), "--size=1..5").exits(2).err())
        .contains("--size bounds numbers");
  }

  @Test
  void solveAnswersAsTheBruteForceDoes() throws Exception {
    List<String> boards = Files.readAllLines(boards(4, 3)).subList(1, 41);
    String input =
        boards.stream()
            .map(board -> "4 3\n" + board.replace('|', '\n') + "\n")
            .collect(Collectors.joining("", "40\n", ""));
    Process brute =
        new ProcessBuilder("sh", "-c", Solvers.script("cram.sh grundy"))
            .redirectInput(file("1.in", input).toFile())
            .start();
    List<String> values = new String(brute.getInputStream().readAllBytes(), UTF_8).lines().toList();
    assertThat(values).hasSize(40).contains("0", "2");
    assertThat(solve(input, "cram", LAYOUT, "--answer-format={grundy}").exits(0).lines())
        .isEqualTo(values);
    assertThat(solve("2 4 1 . . . . 1 1 .", "cram", LAYOUT, AFTER).exits(0).lines())
        .containsExactly("first", "./#/#/.", "second", ".");
  }

  @Test
  void solveGradesAMoveInJsonAndGoesOnAfterABadRequest() {
    String requests =
        """
        {"board": "../."}
        {"piles": [46, 46]}
        {"variant": "nim", "board": "12"}
        {"board": "....", "move": "##.."}
        """;
    List<String> answers = solve(requests, "cram", "--protocol=jsonl").exits(2).lines();
    assertThat(answers.get(0)).contains("error", "ragged");
    assertThat(answers.get(1)).contains("error", "a board for cram");
    assertThat(answers.get(2)).contains("error", "piles for nim");
    assertThat(answers.get(3)).contains("\"grundy\": 2", "\"grade\": \"blunder\"");
  }

  /** The board "?" is won at once, but its value depends on that of a board past the limit. */
  @Test
  void aGrundyValueIsFoundOnlyForAnAnswerThatGivesOne() throws IOException {
    String choice =
        "if (b[0][0] == '?') { move(new char[][] {{'#'}}); char[][] large = new char[6][7];"
            + " for (char[] row : large) Arrays.fill(row, '.'); move(large); }";
    String start = "void board(char[][] b) {";
    String game =
        "--game=g="
            + file("g.rules", Files.readString(Solvers.CRAM).replace(start, start + choice));
    String limit = "--max-positions=50000";
    assertThat(solve("?", "g", game, limit, "--layout={row}").exits(0).lines())
        .containsExactly("first");
    solve("?", "g", game, limit, "--layout={row}", "--answer-format={grundy}").exits(2);

    Path input = file("in.csv", "board,said\n?,first\n..,first\n");
    verify(input, game, "--variant=g", limit, "--winner-column=said").exits(0);
    String says = "--solver=sed 's/.*/{\"winner\": \"%s\"%s}/'";
    Object[] jsonl = {game, "--variant=g", limit, "--protocol=jsonl"};
    verify(input, ArrayUtils.add(jsonl, says.formatted("first", ""))).exits(0);
    verify(input, ArrayUtils.add(jsonl, says.formatted("first", ", \"grundy\": 1"))).exits(3);
    assertThat(counts()).isEqualTo("read 2, checked 1, wrong 0, rejected 1, skipped 0");
    verify(input, ArrayUtils.add(jsonl, says.formatted("second", ", \"grundy\": 0"))).exits(1);
    assertThat(counts()).isEqualTo("read 2, checked 2, wrong 2, rejected 0, skipped 0");
  }

  @Test
  void whatDoesNotFitTheGameIsRefused() throws IOException {
    assertThat(solve("", "nim", LAYOUT).exits(2).err()).contains("nim is played on piles");
    assertThat(solve("", "misere-cram", "--protocol=cases").exits(2).err())
        .contains("is played on a board", "(row /)*n");
    assertThat(solve("", "cram", LAYOUT, "--answer-format={move_take}").exits(2).err())
        .contains("{move_take} has no meaning on a board");
    assertThat(solve("", "cram", LAYOUT, "--answer-format={after}.").exits(2).err())
        .contains("must end its line");
    Path named = file("named.csv", "variant,board\ncram,..\n");
    assertThat(verify(named, GAME, "--protocol=cases", "--solver=cat").exits(2).err())
        .contains("cram is played on a board");
  }

  @Test
  void aClassGetsTheBoardsIfItTakesThem() throws IOException {
    String option = "--solver-class=" + Strips.class.getName();
    cram(file("strips.csv", "board\n.\n..\n...\n"), option).exits(0);
    assertThat(verify(file("nim.csv", "piles\n1\n"), "--variant=nim", option).exits(2).err())
        .contains("does not implement dev.nimsum.spi.Solver");
  }
}
