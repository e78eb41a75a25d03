package dev.nimsum.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.api.BadPositionException;
import dev.nimsum.api.Labeler;
import dev.nimsum.api.Nimsum;
import dev.nimsum.api.Play;
import dev.nimsum.api.Solution;
import dev.nimsum.api.Winner;
import dev.nimsum.game.Gallery;
import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Boards in every way in and out of labeling, against a search of Cram that works on the text. */
class BoardJobsTest extends SqlSuite {
  private static final String CRAM = "--game=cram=" + Gallery.path("cram");

  @TempDir Path folder;
  private final Map<String, Integer> values = new HashMap<>();
  private int files;

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        "spark.sql.catalog.nimsum.game.cram", Gallery.path("cram").toAbsolutePath().toString());
  }

  private static List<String> options(String position) {
    List<String> options = new ArrayList<>();
    int start = 0;
    for (String board : position.split("\\+", -1)) {
      int below = (board + "/").indexOf('/') + 1;
      for (int at = 0; at < board.length(); at++) {
        for (int other : new int[] {at + 1, at + below}) {
          if (board.charAt(at) == '.' && other < board.length() && board.charAt(other) == '.') {
            char[] after = position.toCharArray();
            after[start + at] = '#';
            after[start + other] = '#';
            options.add(new String(after));
          }
        }
      }
      start += board.length() + 1;
    }
    return options;
  }

  private int grundy(String position) {
    if (!values.containsKey(position)) {
      BitSet seen = new BitSet();
      options(position).forEach(after -> seen.set(grundy(after)));
      values.put(position, seen.nextClearBit(0));
    }
    return values.get(position);
  }

  private List<String> winning(String position) {
    return options(position).stream().filter(after -> grundy(after) == 0).toList();
  }

  private int plies(String position) {
    return grundy(position) == 0
        ? options(position).stream().mapToInt(after -> plies(after) + 1).max().orElse(0)
        : winning(position).stream().mapToInt(after -> plies(after) + 1).min().orElseThrow();
  }

  private String label(Object id, String position) {
    return id + (grundy(position) == 0 ? " second " : " first ") + grundy(position);
  }

  private static String randomBoard(Random random, int rows, int width) {
    return Stream.generate(
            () -> random.ints(width, 0, 4).mapToObj(n -> n == 0 ? "#" : ".").collect(joining()))
        .limit(rows)
        .collect(joining("/"));
  }

  private Path file(String ending, String text) throws IOException {
    return Files.writeString(folder.resolve("in" + files++ + ending), text);
  }

  private Labeled cram(int exit, Path input, String... more) throws IOException {
    return Labeled.run(
        folder,
        exit,
        input,
        Stream.concat(Stream.of(CRAM, "--variant=cram"), Stream.of(more)).toArray());
  }

  private static List<String> cells(Labeled labeled, String column) {
    return labeled.rows().stream()
        .map(row -> row.get(column))
        .map(cell -> cell.isTextual() ? cell.asText() : cell.toString())
        .toList();
  }

  @Test
  void everyColumnAgreesWithAPlainSearch() throws IOException {
    Random random = new Random(5);
    List<String> boards =
        IntStream.range(0, 150)
            .mapToObj(
                i ->
                    i % 3 == 0
                        ? randomBoard(random, 2, 3) + "+" + randomBoard(random, 1, 1 + i % 5)
                        : randomBoard(random, 1 + i % 3, 1 + i % 4))
            .toList();
    Labeled labeled =
        cram(
            0,
            file(".csv", "board\n" + String.join("\n", boards)),
            "--moves=all",
            "--add=plies,winning_count,legal_count,legal_moves");

    assertThat(cells(labeled, "board")).isEqualTo(boards);
    for (JsonNode row : labeled.rows()) {
      String board = row.get("board").asText();
      List<String> moves = new ArrayList<>();
      row.get("moves").forEach(move -> moves.add(move.asText()));
      assertThat(row.get("grundy").asInt()).as(board).isEqualTo(grundy(board));
      assertThat(moves).containsExactlyInAnyOrderElementsOf(winning(board));
      assertThat(row.get("move").textValue()).isEqualTo(moves.isEmpty() ? null : moves.get(0));
      assertThat(row.get("move_pile").isNull() && row.get("move_take").isNull()).isTrue();
      assertThat(row.get("plies").asInt()).as(board).isEqualTo(plies(board));
      assertThat(row.get("winning_count").asInt()).isEqualTo(moves.size());
      assertThat(row.get("legal_count").asInt()).isEqualTo(options(board).size());
      assertThat(row.get("legal_moves"))
          .map(JsonNode::toString)
          .containsExactlyInAnyOrderElementsOf(
              options(board).stream()
                  .map(
                      after ->
                          "{\"move\":\"%s\",\"piles\":null,\"wins\":%s}"
                              .formatted(after, grundy(after) == 0))
                  .toList());
    }
  }

  @Test
  void aCellComesOutAsItWasSaved() throws IOException {
    List<String> saved =
        List.of(
            "#../...",
            "...|..#",
            "..,/...",
            ".;./...",
            "...\r\n.é.\r\n",
            " .. / .. + ....",
            "['...', '.#.']");
    List<String> meant =
        List.of("#../...", ".../..#", "..#/...", ".#./...", ".../.#.", "../..+....", ".../.#.");
    String rows =
        saved.stream()
            .map(cell -> cell.contains("\n") ? '"' + cell + '"' : cell)
            .collect(joining("\r\n"));

    for (String column : List.of("board", "piles")) {
      Labeled labeled = cram(0, file(".csv", "Week 3\r\n" + column + "\r\n" + rows));
      assertThat(cells(labeled, column)).isEqualTo(saved);
      assertThat(cells(labeled, "grundy"))
          .isEqualTo(meant.stream().map(board -> "" + grundy(board)).toList());
    }
  }

  @Test
  void noRowIsTakenForATitleAndNoTitleForARow() throws IOException {
    for (String sorted :
        List.of(
            "#../...\nboard\n",
            ".,.\nboard\n..\n",
            "..,1\nboard,id\n0.,2\n",
            "1,..\nid,board\n2,..\n")) {
      assertThat(cram(2, file(".csv", sorted)).result().err()).contains("above its header");
    }
    Labeled titled = cram(3, file(".csv", "Board\nid,board\n1,....\nid,board\n"));
    assertThat(titled.labels()).containsExactly(label(1, "...."));
    assertThat(titled.faults()).singleElement().asString().contains("repeated header");

    Path bare = file(".csv", "..|..\n.#|..\n");
    assertThat(cram(2, bare, "--no-header", "--piles-column=c1").result().err())
        .contains("--delimiter");
    assertThat(cells(cram(0, bare, "--no-header", "--piles-column=c1", "--delimiter=,"), "grundy"))
        .containsExactly("" + grundy("../.."), "" + grundy(".#/.."));
  }

  @Test
  void whatIsNoBoardIsRejectedWithItsCause() throws IOException {
    String rows = "board\n..\n##x/.\n" + ".".repeat(4097) + "\nNA\n[3,4]\n.e\u0301.\n# a note\n";
    assertThat(cram(3, file(".csv", rows)).faults())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("line 3: bad_board: the board '##x/.' is ragged"),
            fault -> assertThat(fault).contains("board_too_large", "4,096 cells"),
            fault -> assertThat(fault).contains("missing_position: the row has no board"),
            fault -> assertThat(fault).contains("bad_board", "a list of numbers"),
            fault -> assertThat(fault).contains("bad_board", "U+0301"),
            fault -> assertThat(fault).contains("looks like a comment"));

    Map<String, String> causes =
        Map.of(
            "110 AS board", "not stored as text",
            "[3, 4] AS piles", "a list of numbers",
            "[['.', '.']] AS board", "a plain text for each row",
            "['../..', '../..'] AS board", "one board or two",
            "3 AS pile1, 4 AS pile2", "no column 'board'");
    for (var cause : causes.entrySet()) {
      Path input = Duck.write(folder.resolve(files++ + ".parquet"), "SELECT " + cause.getKey());
      assertThat(cram(2, input).result().err()).contains(cause.getValue());
    }
  }

  @Test
  void aListHasATextForEachRow() throws IOException {
    Path parquet =
        Duck.write(folder.resolve("in.parquet"), "SELECT 1 AS id, ['...', '..#'] AS board");
    Path json = file(".jsonl", "{\"id\": 1, \"board\": [\"...\", \"..#\"]}\n");
    for (Path input : List.of(parquet, json)) {
      Labeled labeled = cram(0, input);
      assertThat(labeled.labels()).containsExactly(label(1, ".../..#"));
      assertThat(cells(labeled, "board")).containsExactly("[\"...\",\"..#\"]");
    }
    Path csv = folder.resolve("once.csv");
    Cli.run("label", CRAM, "--variant=cram", "--input", parquet, "--output", csv).exits(0);
    assertThat(cram(0, csv).labels()).containsExactly(label(1, ".../..#"));
  }

  @Test
  void gamesOfBoardsAndOfPilesShareOneColumn() throws IOException {
    for (String column : List.of("board", "piles")) {
      Path input =
          file(
              ".jsonl",
              """
              {"id": 1, "variant": "cram", "@": "...."}
              {"id": 2, "variant": "nim", "@": [1, 100]}
              {"id": 3, "variant": "cram", "@": ["...", "..."]}
              {"id": 4, "variant": "nim", "@": "3 5"}
              {"id": 5, "variant": "cram", "@": 110}
              {"id": 6, "variant": "nim", "@": "../.."}
              """
                  .replace("@", column));
      Labeled labeled = Labeled.run(folder, 3, input, CRAM, "--thousands=,");
      assertThat(labeled.labels())
          .containsExactly(label(1, "...."), "2 first 101", label(3, ".../..."), "4 first 6");
      assertThat(cells(labeled, column))
          .containsExactly("....", "[1,100]", "[\"...\",\"...\"]", "3 5");
      assertThat(labeled.faults())
          .satisfiesExactly(
              fault ->
                  assertThat(fault).contains("bad_board: the board '110' is not stored as text"),
              fault ->
                  assertThat(fault).contains("looks like a board, but nim is played on piles"));
    }
  }

  @Test
  void orEachHasItsOwnColumn() throws IOException {
    Path input =
        file(
            ".csv",
            "id,variant,piles,board\n1,cram,,....\n2,nim,3 5,seven\n3,cram,../..,7\n4,nim,,..\n5,cram,NA,.../...\n");
    Labeled labeled = Labeled.run(folder, 3, input, CRAM);
    assertThat(labeled.labels())
        .containsExactly(label(1, "...."), "2 first 6", label(5, ".../..."));
    assertThat(cells(labeled, "piles")).containsExactly("null", "[3,5]", "null");
    assertThat(labeled.faults())
        .satisfiesExactly(
            fault -> assertThat(fault).contains("has '../..' in 'piles'", "--piles-column"),
            fault -> assertThat(fault).contains("missing_position: '..' looks like a board"));
    assertThat(Labeled.run(folder, 3, input, CRAM, "--piles-column=piles").labels())
        .containsExactly("2 first 6", label(3, "../.."));
  }

  /** So many rows of small piles are valued as bytes, between the rows of boards. */
  @Test
  void parquetOfBothKindsKeepsItsColumns() {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            """
            SELECT i AS id, if(i % 2 = 0, 'nim', 'cram') AS variant, [i % 7, 3] AS piles,
              if(i % 2 = 1, repeat('.', 1 + i % 9), NULL) AS board FROM range(6000) t(i)""");
    Path output = folder.resolve("out");
    Cli.run("label", CRAM, "--input", input, "--output", output, "--add=legal_moves").exits(0);

    String strips =
        IntStream.rangeClosed(1, 9).mapToObj(n -> "" + grundy(".".repeat(n))).collect(joining(","));
    assertThat(
            Duck.difference(
                "SELECT id, piles, board, grundy, legal_moves[1].piles IS NULL FROM "
                    + Duck.scan(output),
                "SELECT id, piles, board, if(board IS NULL, xor(id %% 7, 3), [%s][len(board)]), board IS NOT NULL FROM %s"
                    .formatted(strips, Duck.scan(input))))
        .isEmpty();
  }

  @Test
  void withNoGameOfBoardsAColumnBoardIsLikeAnyOther() throws IOException {
    Path input = file(".csv", "id,heaps,board,board\n1,3 5,a,b\n");
    for (Labeled labeled :
        List.of(
            Labeled.run(folder, 0, input, "--variant=nim"),
            Labeled.run(folder, 0, input, "--variant=nim", CRAM))) {
      assertThat(labeled.rows().get(0).toString())
          .contains("\"heaps\":[3,5],\"board\":\"a\",\"board_2\":\"b\"");
    }
    assertThat(
            Labeled.run(folder, 2, file(".csv", "board,p\n1,3 5\n"), "--variant=nim")
                .result()
                .err())
        .contains("no piles column", "--game");
  }

  @Test
  void rowsOfBoardsAreSummed() throws IOException {
    Path input =
        file(".csv", "id,variant,board\na,cram,....\nb,cram,..\na,cram,.../...\nb,nim,1\n");
    assertThat(Labeled.run(folder, 0, input, CRAM, "--sum-by=id").labels())
        .containsExactly(label("a", "....+.../..."), "b second 0");
    assertThat(Labeled.run(folder, 2, input, CRAM, "--sum-by=id", "--no-grundy").result().err())
        .contains("--no-grundy", "--sum-by");
  }

  @Test
  void aMendedBoardLeavesTheRejects() throws IOException {
    Path output = folder.resolve("out");
    Path input = file(".csv", "id,board\n1,....\n2,\"...\n..\"\n");
    Cli.run("label", CRAM, "--variant=cram", "--input", input, "--output", output).exits(3);
    Path mended =
        file(
            ".jsonl",
            String.join(
                    "\n",
                    Duck.query(
                        "SELECT line FROM read_csv('%s/_rejects/*.jsonl', columns = {line: 'text'}, delim = '\u0001', quote = '', header = false)"
                            .formatted(output)))
                .replace("...\\n..\"", "...\\n...\""));
    Cli.run("label", CRAM, "--variant=cram", "--input", mended, "--output", output, "--mode=append")
        .exits(0);
    assertThat(
            Duck.query(
                "SELECT id || ' ' || winner || ' ' || grundy FROM %s ORDER BY id"
                    .formatted(Duck.scan(output))))
        .containsExactly(label(1, "...."), label(2, ".../..."));
  }

  @Test
  void aTableOfBoardsIsLabeledIntoAnother() {
    sql(
        "CREATE TABLE strips USING parquet AS SELECT id, repeat('.', int(id)) AS board FROM range(1, 6)");
    try {
      Cli.run(
              "label",
              CRAM,
              "--variant=cram",
              "--input-table=strips",
              "--output-table=strip_labels",
              "--fail-fast")
          .exits(0);
      assertThat(sql("SELECT board, grundy FROM strip_labels").collectAsList())
          .hasSize(5)
          .allMatch(row -> row.getLong(1) == grundy(row.getString(0)));
    } finally {
      sql("DROP TABLE strips");
      sql("DROP TABLE IF EXISTS strip_labels");
    }
  }

  @Test
  void noGrundyLeavesTheColumnOutAndDoesNotMixWithIt() throws IOException {
    Path input = file(".csv", "id,variant,piles\n1,cram,.....\n2,nim,3 5\n");
    assertThat(
            Cli.run("label", CRAM, "--input", input, "--output=-", "--no-grundy").exits(0).lines())
        .containsExactly(
            "id,variant,params,piles,winner", "1,cram,,.....,second", "2,nim,,3 5,first");
    assertThat(
            Cli.run("generate", "--variant=nim", "--rows=1", "--no-grundy", "--output=-")
                .exits(0)
                .lines()
                .get(0))
        .endsWith(",winner");
    assertThat(Cli.run("solve", "nim", 3, 5, "--no-grundy").exits(0).out())
        .contains("winner: first", "move:   2:3")
        .doesNotContain("grundy");

    Path output = folder.resolve("out");
    Cli.run("label", CRAM, "--input", input, "--output", output).exits(0);
    Path more = file(".csv", "id,variant,piles,grundy\n3,cram,..,9\n");
    assertThat(
            Cli.run(
                    "label",
                    CRAM,
                    "--input",
                    more,
                    "--output",
                    output,
                    "--mode=append",
                    "--no-grundy")
                .exits(2)
                .err())
        .contains("lack the column 'grundy'", "--no-grundy");
  }

  @Test
  void solveDrawsTheBoardAndTheMove() throws IOException {
    assertThat(winning("#../.##+.")).containsExactly("###/.##+.");
    assertThat(Cli.run("solve", CRAM, "cram", "#..", ".##", "+", ".").exits(0).lines())
        .startsWith(
            "board:  #.. + .  ->  ### + .",
            "        .##          .##",
            "winner: first",
            "grundy: 1",
            "move:   ###/.##+.");
    for (String board : List.of("@../...", "-../...", "0../...")) {
      JsonNode answer =
          new ObjectMapper()
              .readTree(
                  Cli.run("solve", CRAM, "--variant=cram", "--json", "--", board).exits(0).out());
      assertThat(answer.get("board").asText()).isEqualTo(board);
      assertThat(answer.get("grundy").asInt()).isEqualTo(grundy(board));
      assertThat(answer.has("piles")).isFalse();
    }
    assertThat(Cli.run("solve", CRAM, "--variant=cram", "nim", 3, 3).exits(0).out())
        .contains("second");
  }

  @Test
  void solveAndTableSayWhatIsWrong() {
    assertThat(Cli.run("solve", CRAM, "cram").exits(2).err()).contains("give the BOARD");
    assertThat(Cli.run("solve", CRAM, "cram", "-../...").exits(2).err()).contains("and then --");
    assertThat(Cli.run("solve", CRAM, "cram", "../..", "../..").exits(2).err())
        .contains("one board or two");
    assertThat(Cli.run("solve", CRAM, "cram", 3, 4).exits(2).err()).contains("is numbers");
    assertThat(Cli.run("solve", CRAM, "cram", "3x4").exits(2).err()).contains("size of a board");
    assertThat(Cli.run("solve", "nim", "../..").exits(2).err()).contains("looks like a board");
    for (String error : List.of("#N/A", "#####")) {
      assertThat(Cli.run("solve", "nim", error).exits(2).err()).doesNotContain("board");
    }
    assertThat(Cli.run("table", CRAM, "cram", "--to=5").exits(2).err())
        .contains("played on boards");
  }

  @Test
  void sqlTakesATextOrAListOfRows() {
    assertRows(
        "SELECT %dL a, %dL b, '##' c, 'bad_board' d, 'bad_board' e, 'bad_board' f, 'missing_position' g"
            .formatted(grundy(".../..."), grundy(".../.#.")),
        sql(
            """
            SELECT nimsum.grundy('cram', '.../...') a, nimsum.grundy('cram', array('...', '.#.')) b,
              nimsum.move('cram', '..') c, nimsum.reject_reason('cram', 110) d,
              nimsum.reject_reason('cram', array(3, 4)) e, nimsum.reject_reason('cram', '../.') f,
              nimsum.reject_reason('cram', int(NULL)) g"""));
    assertThatThrownBy(() -> sql("SELECT nimsum.winner('nim', '../..')").collectAsList())
        .hasStackTraceContaining("looks like a board");
  }

  @Test
  void aDatasetMayMixBoardsAndPiles() {
    String rows =
        "SELECT * FROM VALUES ('cram', NULL, '..|.#'), ('nim', '2', NULL) t(variant, piles, board)";
    List<Row> labeled =
        Labeler.labelAdding(sql(rows), "legal_moves")
            .selectExpr("string(piles)", "board", "grundy", "string(legal_moves[0])")
            .collectAsList();
    assertThat(labeled)
        .map(Row::toString)
        .containsExactly("[null,..|.#,1,{##/.#, null, true}]", "[[2],null,2,{1:0, [0], true}]");
  }

  @Test
  void theJavaApiTakesABoardAsText() throws IOException {
    Nimsum nimsum = new Nimsum().withGame("cram", Files.readString(Gallery.path("cram")));
    for (Nimsum each : List.of(nimsum, nimsum.withoutGrundy())) {
      Solution solution = each.solve("cram", "....");
      assertThat(solution.winner()).isEqualTo(Winner.FIRST);
      assertThat(solution.grundy()).hasValue(grundy("...."));
      assertThat(solution.moves(9)).isEqualTo(winning("...."));
      assertThat(solution.legalMoves(9)).contains(new Play(".##.", List.of(), true));
    }
    assertThatThrownBy(() -> nimsum.solve("cram", '.', '.'))
        .isInstanceOf(BadPositionException.class);
    assertThatThrownBy(() -> nimsum.solve("nim", "..")).hasMessageContaining("played on piles");
  }
}
