package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.judge.Solvers;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.Shuffles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Many answers for one id, several columns of groups, and one model against another. */
class SamplesTest extends VerifyFixture {
  private static final String WINNER = "--winner-column=said";
  private static final String ID = "--id-column=id";
  private static final String[] REPLY = {
    "--answer-column=said", "--answer-pattern=(?<winner>first|second)"
  };

  private Cli.Result samples(Path input, Object... options) {
    return verify(
        input,
        Stream.concat(Stream.of("--variant=nim", "--samples"), Stream.of(options)).toArray());
  }

  /** Ids have 4 to 6 samples, and the first has 2,000, which lie in all tasks and spill. */
  @Test
  void everyLayoutGivesWhatSqlWorksOut() throws IOException {
    String all =
        """
        (SELECT id, s, id % 3 AS piles, id % 2 AS odd, s % 2 AS heat,
          if(hash(id, s) % 3 = 0, 'first', 'second') AS said, (said = 'first') = (piles > 0) AS ok
        FROM (SELECT id, unnest(range(if(id = 0, 2000, 4 + id % 5 // 2))) AS s FROM range(1200) r(id)))
        """;
    Path rows = table("rows", "FROM " + all + " ORDER BY s, hash(id)");
    Path lists =
        table(
            "lists",
            "SELECT id, piles, odd, list(said ORDER BY s) said FROM " + all + " GROUP BY ALL");
    UnaryOperator<String> passAt2 =
        where ->
            "SELECT avg(1 - w * (w - 1) / (n * (n - 1))) FROM (SELECT count(*) n, sum((NOT ok)::INT) w FROM %s WHERE %s GROUP BY id)"
                .formatted(all, where);
    Object[][] layouts = {
      {rows, ID}, {lists}, {lists, ID, "--answers", rows}, {lists, ID, "--answers", lists}
    };
    for (Object[] layout : layouts) {
      Object[] options =
          Stream.concat(
                  Stream.of(layout).skip(1), Stream.of(WINNER, "--group-by=odd", "--all-rows"))
              .toArray();
      Runnable run = () -> samples((Path) layout[0], options).exits(1);
      if (Stream.of(layout).anyMatch(rows::equals)) {
        Shuffles.spillsIn("256", run);
      } else {
        run.run();
      }
      JsonNode summary = summary();
      assertThat(summary.get("pass_at_k").fieldNames()).toIterable().containsExactly("1", "2", "4");
      assertNear(summary.at("/pass_at_k/2"), passAt2.apply("true"));
      assertNear(summary.at("/groups/1/pass_at_k/2"), passAt2.apply("odd = 1"));
      assertNear(summary.at("/samples/checked"), "SELECT count(*) FROM " + all);
      assertNear(
          summary.get("rows_checked"), "SELECT count(*) FROM " + Duck.scan((Path) layout[0]));
      assertThat(summary.at("/samples/most").asInt()).isEqualTo(2000);
      assertThat(
              rows("mismatches", "id", rows.equals(layout[0]) ? "s" : "sample_index").stream()
                  .sorted()
                  .toList())
          .isEqualTo(
              Duck.query("SELECT id || '|' || s FROM " + all + " WHERE NOT ok").stream()
                  .sorted()
                  .toList());
      assertThat(rows("graded", "id")).hasSize(summary.at("/samples/checked").asInt());
    }

    samples(rows, ID, WINNER, "--group-by=odd,heat").exits(1);
    assertNear(summary().at("/groups/1,0/pass_at_k/2"), passAt2.apply("odd = 1 AND heat = 0"));
  }

  private Path table(String name, String query) {
    return Duck.write(folder.resolve(name + ".parquet"), query, "ROW_GROUP_SIZE 2048");
  }

  private static void assertNear(JsonNode found, String query) {
    assertThat(found.asDouble(-1))
        .isCloseTo(Double.parseDouble(Duck.query(query).get(0)), within(1e-12));
  }

  @Test
  void idsWithNoAnswerFailAndPutNoLimitOnK() throws IOException {
    Path input = file("in.csv", "id,piles\n1,1 2\n2,2 2\n3,2 2\n4,2 2\n5,x\n1,1 2\n,1\n");
    Path answers =
        file(
            "answers.csv",
            """
            id,move
            1,"['2:1', '1:0']"
            2,[]
            3,
            5,"['1:0', '1:0']"
            9,"['1:0', '1:0']"
            9,[]
            """);
    String said = samples(input, ID, "--answers", answers, "--move-column=move").exits(1).out();

    assertThat(counts()).isEqualTo("read 7, checked 5, wrong 5, rejected 2, skipped 0");
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":0.125,\"2\":0.25}");
    assertThat(rows("mismatches", "id", "sample_index", "verdict"))
        .containsExactlyInAnyOrder(
            "1|1|blunder",
            "2||missing_answer",
            "3||missing_answer",
            "4||missing_answer",
            "1||duplicate_id",
            "9||extra_id");
    assertThat(said).containsPattern("\\(all\\) +4 +12.5% +25%").contains("3 ids with no answer");
    assertThat(Files.readString(out().resolve("report.html"))).contains("pass@2", "12.5%");

    verify(
        input, "--variant=nim", ID, "--answers", file("twice.csv", "id,said\n2,1\n2,0\n"), WINNER);
    assertThat(rows("mismatches", "detail"))
        .contains("2 answers have the id '2'; to grade each, add --samples");
  }

  @Test
  void theSamplesOfRowsThatAreLeftOutAreNotExtra() throws IOException {
    Path input = file("in.csv", "id,piles,split\n1,1,train\n2,1,test\n");
    Path answers = file("answers.csv", "id,said\n1,0\n2,1\n1,0\n2,1\n");
    samples(input, ID, WINNER, "--answers", answers, "--where=split=test").exits(0);
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":1.0,\"2\":1.0}");
  }

  /** Taken for no move, it would be right. */
  @Test
  void aBlankCellIsAMissingListThoughItsFileHasNoOther() throws IOException {
    Path lists = Files.createDirectory(folder.resolve("lists"));
    Files.writeString(lists.resolve("a.csv"), "id,piles,move\n1,1 2,['2:1' '2:1']\n");
    Files.writeString(lists.resolve("b.csv"), "id,piles,move\n2,2 2,\n");
    samples(lists, ID, "--move-column=move").exits(1);
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":0.5,\"2\":0.5}");
    samples(lists, ID, "--move-column=move", "--answers", lists).exits(1);
    assertThat(rows("mismatches", "id", "verdict")).containsExactly("2|missing_answer");

    Files.writeString(lists.resolve("c.csv"), "id,piles,move\n3,2 2,\n3,2 2,1:0\n");
    Files.writeString(lists.resolve("d.csv"), "id,piles,move\n4,1,['1:0']\n");
    samples(lists, ID, "--move-column=move").exits(1);
    assertThat(rows("mismatches", "id", "verdict")).containsExactly("2|missing_answer");
  }

  @Test
  void aStrayListAmongRowsLeavesBlankOnesAsNoMove() throws IOException {
    Path input = file("in.csv", "id,piles,move\n1,2 2,[]\n2,2 2,\n2,2 2,1:0\n2,2 2,1:1\n");
    samples(input, ID, "--move-column=move").exits(1);
    assertThat(rows("mismatches", "id")).containsExactly("1");
  }

  /** Each blank row is no move in a won position. Left out, they would make pass@1 100%. */
  @Test
  void aBlankRowIsASampleThoughOnlyAStrayListIsNearIt() throws IOException {
    Path input =
        table(
            "in",
            "SELECT i % 2 id, 1 piles, if(i < 4096, '1:0', if(i = 4096, '[''1:0'']', NULL)) \"move\" FROM range(8192) r(i)");
    samples(input, ID, "--move-column=move").exits(1);
    assertThat(summary().at("/samples/checked").asInt()).isEqualTo(8192);
    assertThat(summary().at("/pass_at_k/1").asDouble()).isCloseTo(4097.0 / 8192, within(1e-12));
  }

  @Test
  void aSampleMayBeTheAssistantsMessage() throws IOException {
    Path input =
        table(
            "in",
            "SELECT 1 piles, [{'role': 'assistant', 'content': 'Hm.' || chr(10) || 'first'}] said");
    samples(input, REPLY[0], "--answer-pattern=\\b(?<winner>first|second)").exits(0);
  }

  /** The position is lost, so no move is right. */
  @Test
  void aReplyThatIsNoJsonObjectIsMalformed() throws IOException {
    Path input =
        file(
            "in.tsv",
            """
            id\tpiles\treply
            1\t2 2\t{"a": {"move": null}}
            2\t2 2\t{"a": {"move": "1:
            3\t2 2\tI resign
            4\t2 2\t{"a": "I resign"}
            5\t2 2\t{"a": null}
            6\t2 2\tnull
            7\t2 2\t
            """);
    String[] move = {"--variant=nim", "--move-column=reply.a.move"};
    Object[][] layouts = {{}, {ID, "--samples"}, {ID, "--answers", input}};
    for (Object[] layout : layouts) {
      verify(input, Stream.concat(Stream.of(move), Stream.of(layout)).toArray()).exits(1);
      assertThat(rows("mismatches", "id", "verdict"))
          .containsExactly("2|malformed_output", "3|malformed_output", "4|malformed_output");
    }
  }

  /** Taken for the piles after a move, an empty list would win. */
  @Test
  void aColumnOfEmptyListsHasNoAnswers() throws IOException {
    samples(file("in.jsonl", "{\"piles\": [3], \"move\": []}"), "--move-column=move").exits(1);
    assertThat(rows("mismatches", "verdict")).containsExactly("missing_answer");
  }

  @Test
  void aListOfNumbersIsOneMoveAndAListOfThoseIsSamples() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"piles": [1, 2], "move": [1, 1]}
            {"piles": [1, 2], "move": [[1, 1], "2:1", [0, 2], null]}
            {"piles": [2, 2], "move": [null, -1]}
            """);
    samples(input, "--move-column=move", "--all-rows").exits(1);
    assertThat(rows("graded", "sample_index", "verdict"))
        .containsExactly(
            "0|correct",
            "0|correct",
            "1|correct",
            "2|blunder",
            "3|illegal",
            "0|correct",
            "1|correct");
    assertThat(rows("graded", "actual").get(2)).isEqualTo("2:1");
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":0.83333333333333}");

    Path after = table("after", "SELECT [1, 2] piles, [1, 1] one, [[1, 1], [1, 1]] two");
    samples(after, "--after-columns=one").exits(0);
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":1.0}");
    samples(after, "--after-columns=two").exits(0);
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":1.0,\"2\":1.0}");
  }

  @Test
  void samplesMayBeAFieldAndOnlyTheFirstCarriesTheirList() throws IOException {
    Path input =
        table(
            "in", "SELECT 1 piles, {'id': 7, 'kind': 'a'} about, {'all': ['first', 'first']} said");
    samples(
            input,
            "--winner-column=said.all",
            "--id-column=about.id",
            "--group-by=about.kind,about.id",
            "--all-rows")
        .exits(0);
    assertThat(summary().at("/groups/a,7/pass_at_k")).hasToString("{\"1\":1.0,\"2\":1.0}");
    assertThat(Files.readString(out().resolve("graded").toFile().listFiles()[0].toPath()))
        .containsOnlyOnce("[\"first\",\"first\"]")
        .hasLineCount(2);
  }

  @Test
  void theRowsOfABoardAreOneMove() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"board": "./.", "move": ["#", "#"]}
            {"board": "./.", "move": ["#/#", "./#"]}
            """);
    verify(
            input,
            "--game=cram=" + Solvers.CRAM,
            "--variant=cram",
            "--samples",
            "--move-column=move",
            "--all-rows")
        .exits(1);
    assertThat(rows("graded", "verdict")).containsExactly("correct", "correct", "illegal");
  }

  @Test
  void listsInSeveralColumnsGoTogether() throws IOException {
    String head = "piles,said,from,take\n";
    Object[] columns = {
      WINNER, "--move-pile-column=from", "--move-take-column=take", "--pile-base=0"
    };
    samples(file("in.csv", head + "1 3,first,[1 0 1],\"[2, 1, 1]\"\n"), columns).exits(1);
    assertThat(rows("mismatches", "sample_index", "verdict"))
        .containsExactly("1|blunder", "2|blunder");
    assertThat(samples(file("in.csv", head + "1 3,first,[1],[2 1]\n"), columns).exits(2).err())
        .contains("line 2: the lists of samples have 2 and 1 items");
  }

  @Test
  void aSampleThatCannotBeGradedNeverPassesAndHidesNoWrongOne() throws IOException {
    Path input =
        file(
            "in.jsonl",
            """
            {"piles": [2], "said": ["first", "first"], "value": [null, 2]}
            {"piles": [2], "said": ["second", "first"], "value": [null, 2]}
            {"piles": [2], "said": ["first", "first"], "value": [2, 2]}
            """);
    verify(input, "--variant=misere-nim", "--samples", WINNER, "--grundy-column=value").exits(1);
    assertThat(counts()).isEqualTo("read 3, checked 1, wrong 1, rejected 2, skipped 0");
    assertThat(summary().get("pass_at_k")).hasToString("{\"1\":0.25,\"2\":0.5}");
    assertThat(summary().at("/samples/ungradable").asInt()).isEqualTo(4);
    assertThat(rows("_rejects", "message").get(0)).startsWith("sample 1: ");
  }

  @Test
  void refusesWhatIsNoSetOfSamples() throws IOException {
    assertThat(samples(file("a.csv", "id,piles,said\n7,1,1\n7,2,1\n"), ID, WINNER).exits(2).err())
        .contains("the id '7' have different positions");
    Path cut = file("b.csv", "piles,said\n1,['second' 'second' ... 'first']\n");
    assertThat(samples(cut, (Object[]) REPLY).exits(2).err()).contains("one list of replies");
    assertThat(verify(cut, "--variant=nim", REPLY[0], REPLY[1]).exits(2).err())
        .contains("--samples");
    Path chat =
        file(
            "c.jsonl",
            """
            {"piles": [1], "said": [{"role": "user", "content": "first?"}, {"role": "assistant", "content": "second"}]}
            """);
    assertThat(samples(chat, (Object[]) REPLY).exits(2).err()).contains("may hold a prompt");
    Path pairs = file("d.csv", "piles,said\n1,\"[{'text': 'second', 'query': 'first?'}]\"\n");
    assertThat(samples(pairs, (Object[]) REPLY).exits(2).err())
        .contains("line 2", "may hold a prompt");
    assertThat(verify(cut, "--variant=nim", ID, WINNER).exits(2).err()).contains("or --samples");
  }

  @Test
  void groupsMayHaveSeveralColumnsOrACommaInTheirName() throws IOException {
    Path input = file("in.csv", "piles,said,a,b,\"b,a\"\n1,1,10,\"x,y\",\"p,q\"\n1,0,9,,\"p,q\"\n");
    assertThat(verify(input, "--variant=nim", WINNER, "--group-by=a,b").exits(1).out())
        .containsPattern("a, b +checked.*\n +9, \\(none\\) +1 +1 +0%\n +10, x,y +1 +0 +100%");
    assertThat(summary().get("groups").fieldNames())
        .toIterable()
        .containsExactly("9,", "10,\"x,y\"");
    verify(input, "--variant=nim", WINNER, "--group-by=b,a").exits(1);
    assertThat(summary().get("groups")).hasToString("{\"p,q\":{\"checked\":2,\"wrong\":1}}");
  }

  /** The first run only counts its right rows, and the second judges each. */
  @Test
  void aBaselineIsPairedByIdOrElseByPosition() throws IOException {
    Path input = file("in.csv", "id,piles,old,new\na,1,1,1\nb,1,0,1\nc,2,0,1\nd,0,0,1\ne,3,0,0\n");
    String baseline = "--baseline=" + out();
    verify(input, "--variant=nim", "--winner-column=old").exits(1);
    assertThat(verify(input, "--variant=nim", "--winner-column=new", baseline).exits(1).out())
        .contains("the 4 positions that both runs graded: 40% then, 60% now, a difference of +20");

    String answers = "--answers=" + input;
    assertThat(verify(input, "--variant=nim", "--winner-column=old", ID, answers, baseline).out())
        .contains("There is no paired difference");
    verify(input, "--variant=nim", "--winner-column=new", ID, answers, baseline).exits(1);
    assertThat(summary().at("/baseline/paired/pairs").asInt()).isEqualTo(5);
    assertThat(Files.readString(out().resolve("report.html"))).contains("95% interval");

    Path rows = file("rows.csv", "id,piles,said\na,1,1\ne,3,1\na,1,0\ne,3,1\nb,9,1\n");
    assertThat(samples(rows, ID, WINNER, baseline).exits(1).out())
        .contains("the 2 ids that both runs graded: 50% then, 75% now");
  }
}
