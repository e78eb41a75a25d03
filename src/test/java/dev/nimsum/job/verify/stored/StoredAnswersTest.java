package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class StoredAnswersTest extends VerifyFixture {
  @Test
  void checksWinnersAndGrundyValues() throws IOException {
    Path input =
        file(
            "in.csv",
            """
            id,variant,piles,guess,value
            1,nim,1 2 3,No,0
            2,nim,1 2,Bob,3
            3,nim,4 1,1,4.0
            4,misere-nim,1 1,WIN,
            5,nim,2,<script>,2
            6,nim,3,,3
            7,nim,-1,Yes,1
            """);
    Cli.Result result = verify(input, "--winner-column", "GUESS", "--grundy-column", "value");
    assertThat(result.exits(1).out()).contains("4 of 6 answers wrong", "nimsum solve nim 2");
    assertThat(counts()).isEqualTo("read 7, checked 6, wrong 4, rejected 1, skipped 0");
    assertThat(rows("mismatches", "id", "expected", "actual", "verdict"))
        .containsExactly(
            "2|first|second|wrong_answer",
            "3|5|4.0|wrong_answer",
            "5|first|<script>|malformed_output",
            "6|first||missing_answer");
    assertThat(out().resolve("report.html")).content().contains("&lt;script&gt;");
    assertThat(out().resolve("counterexample.in")).doesNotExist();
  }

  @Test
  void acceptsAnyWinningMoveAndGradesTheRest() throws IOException {
    Path input =
        file(
            "in.csv",
            """
            id,variant,piles,play
            1,nim,3 5 7,1:2
            2,nim,3 5 7,3:6
            3,nim,3 5 7,3:0
            4,nim,3 5 7,4:0
            5,nim,3 5 7,
            6,nim,2 2,-1
            7,nim,2 2,1:1
            8,nim,2 2,1:2
            9,kayles,5,1:2+2
            10,misere-nim,[],
            11,pointing,2 2,1:1
            """);
    verify(input, "--move-column", "play").exits(1);
    assertThat(rows("mismatches", "id", "verdict"))
        .containsExactly("3|blunder", "4|illegal", "5|illegal", "8|illegal");
    assertThat(summary().get("moves"))
        .hasToString("{\"optimal\":4,\"blunder\":1,\"illegal\":3,\"lost\":2}");
    assertThat(rows("_rejects", "reason")).containsExactly("ungradable");
  }

  @Test
  void aMoveMayNamePilesThatItLeavesAsTheyAre() throws IOException {
    Path input =
        file(
            "in.csv",
            """
            variant,piles,move
            wythoff,3 9,1:3 2:5
            wythoff,8 2,1:1 2:2
            wythoff,4 6,1:3 2:5
            wythoff,5 9,1:5 2:8
            nim,0 1 4,1:0 2:1 3:1
            moore:2,1 1 1 3,1:1 2:1 3:1 4:0
            staircase,2 1 3,1:2 2:0
            nim,1 4,1:1 2:4
            nim,1 4,2:1 3:0
            """);
    verify(input, "--move-column=move").exits(1);
    assertThat(rows("mismatches", "move", "verdict"))
        .containsExactly("1:5 2:8|blunder", "1:1 2:4|illegal", "2:1 3:0|illegal");
  }

  @Test
  void tellsAnUnreadableMoveFromAnIllegalOneAndFromNone() throws IOException {
    Path input =
        file(
            "in.csv",
            """
            piles,action
            "2,6","(1, 4)"
            9,take 9 stones
            9,0:0
            9,1:-1
            2 2,none
            2 2,None
            2 3,NONE
            """);
    verify(input, "--variant=nim", "--move-column=action").exits(1);
    assertThat(rows("mismatches", "action", "verdict"))
        .containsExactly(
            "(1, 4)|malformed_output",
            "take 9 stones|malformed_output",
            "0:0|illegal",
            "1:-1|illegal",
            "NONE|illegal");
    assertThat(summary().get("moves"))
        .hasToString("{\"optimal\":0,\"blunder\":0,\"illegal\":3,\"lost\":2}");

    Path takes = file("takes.csv", "piles,from,take\n4,1,all\n4,left,4\n4,2,4\n0,none,none\n");
    verify(
            takes,
            "--variant=nim",
            "--move-take-column=take",
            "--move-pile-column=from",
            "--pile-base=1")
        .exits(1);
    assertThat(rows("mismatches", "verdict"))
        .containsExactly("malformed_output", "malformed_output", "illegal");
  }

  @Test
  void rejectsTheGrundyValuesThatItCouldNotCheck() throws IOException {
    Path input =
        file(
            "in.csv", "piles,winner,grundy\n2 6,first,0\n3 5,second,7\n1 1,first,2\n1 2,second,\n");
    Cli.Result result =
        verify(input, "--variant=wythoff", "--winner-column=winner", "--grundy-column=grundy");
    assertThat(result.exits(3).out()).contains("INCOMPLETE", "3 Grundy values not checked");
    assertThat(counts()).isEqualTo("read 4, checked 1, wrong 0, rejected 3, skipped 0");
    assertThat(out().resolve("report.html")).content().contains("3 Grundy values not checked");
    assertThat(summary().get("grundy_not_checked").asInt()).isEqualTo(3);
  }

  @Test
  void readsMovesAsTakes() throws IOException {
    Path one = file("one.csv", "pile,take\n4,4\n4,3\n4,5\n5,-1\n");
    verify(one, "--variant", "subtraction:2,3", "--move-take-column", "take").exits(1);
    assertThat(rows("mismatches", "take", "verdict")).containsExactly("4|illegal", "5|illegal");

    Path several = file("several.csv", "variant,piles,from,take\nnim,1 4,1,3\n");
    String take = "--move-take-column=take";
    String pile = "--move-pile-column=from";
    verify(several, take, pile, "--pile-base", 0).exits(0);
    verify(several, take, pile, "--pile-base", 1).exits(1);
    assertThat(verify(several, take, pile).exits(2).err()).contains("--pile-base");
    assertThat(verify(several, take).exits(2).err()).contains("--move-pile-column");
  }

  @Test
  void matchesAnotherDataSetById() throws IOException {
    Path input = file("in.csv", "id,pile\n1,1\n2,0\n3,1\n4,1\n5,x\n6,1\n6,0\n,1\n");
    Path answers =
        file(
            "answers.jsonl",
            """
            {"id": 9, "winner": true}
            {"id": 6, "winner": true}
            {"id": 5, "winner": true}
            {"id": 4, "winner": true}
            {"id": "2", "winner": "Alice"}
            {"id": 4, "winner": true}
            {"id": 1.0, "winner": true}
            """);
    verify(input, "--variant=nim", "--answers", answers, "--id-column=id", "--winner-column=winner")
        .exits(1);
    assertThat(counts()).isEqualTo("read 8, checked 6, wrong 4, rejected 2, skipped 0");
    assertThat(summary().get("extra_ids").asInt()).isEqualTo(1);
    assertThat(rows("mismatches", "id", "verdict"))
        .containsExactly(
            "2|wrong_answer", "3|missing_answer", "4|duplicate_id", "6|duplicate_id", "9|extra_id");
  }

  @Test
  void comparesIdsAsTextWhateverTheirType() throws IOException {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT unnest([7, 0, -3, 8, 9223372036854775807]) AS id, 1 AS pile");
    Path answers =
        file(
            "answers.csv", "id,winner\n7.0,a\n 0 ,a\n-3,a\n08,a\n9223372036854775807,a\nx,a\n,a\n");
    verify(input, "--variant=nim", "--answers", answers, "--id-column=id", "--winner-column=winner")
        .exits(1);
    assertThat(rows("mismatches", "detail"))
        .containsExactlyInAnyOrder(
            "no answer has the id '8'",
            "no row of the input has the id '08'",
            "no row of the input has the id 'x'",
            "no row of the input has the id ''");
  }

  @Test
  void matchesAcrossPartitionsAndWritesParquetThatSparkReads() throws IOException {
    int rows = 200_000;
    Path answers =
        file(
            "answers.csv",
            IntStream.rangeClosed(1, rows)
                .mapToObj(id -> id + (id % 3 == 0 || id == 77 ? ",No\n" : ",Yes\n"))
                .collect(Collectors.joining("", "id,winner\n", "")));
    Path input =
        file(
            "in.csv",
            IntStream.range(0, rows)
                .mapToObj(id -> id + "," + id % 3 + "\n")
                .collect(Collectors.joining("", "id,piles\n", "")));
    Cli.run(
            "verify",
            "--input=" + input,
            "--variant=nim",
            "--answers=" + answers,
            "--id-column=id",
            "--winner-column=winner",
            "--output=" + out())
        .exits(1);
    SparkSession spark = SparkSession.builder().getOrCreate();
    assertThat(spark.read().parquet(out().resolve("mismatches").toString()).collectAsList())
        .extracting(row -> row.getAs("id") + " " + row.getAs("verdict"))
        .containsExactlyInAnyOrder("0 missing_answer", "77 wrong_answer", rows + " extra_id");
  }

  @Test
  void comparesWithTheRunThatItReplaces() throws IOException {
    Path input = file("in.csv", "pile,old,new\n1,No,Yes\n2,No,No\n3,Yes,No\n4,Yes,Yes\n5,No,Yes\n");
    verify(input, "--variant=nim", "--winner-column=old").exits(1);
    assertThat(verify(input, "--variant=nim", "--winner-column=new", "--baseline", out()).out())
        .contains("1 newly broken, 2 fixed, 1 still failing");
    assertThat(summary().get("exit_code").asInt()).isEqualTo(1);
    assertThat(verify(input, "--variant=nim", "--winner-column=new", "--baseline", folder).err())
        .contains("name the --output of an earlier verify");
  }

  @Test
  void endsWithTheExitCodeOfTheWorstOutcome() throws IOException {
    Path someBad = file("some.csv", "variant,piles,w\nnim,1,Yes\nnim,x,Yes\n");
    verify(someBad, "--winner-column=w", "--max-rejects=1").exits(0);
    assertThat(rows("mismatches", "verdict")).isEmpty();
    verify(someBad, "--winner-column=w").exits(3);
    String before = Files.readString(out().resolve("_summary.json"));

    Path allBad = file("all.csv", "variant,piles,w\nnim,x,Yes\n");
    assertThat(verify(allBad, "--winner-column=w").exits(2).err()).contains("nothing to verify");
    assertThat(verify(someBad, "--winner-column=v").exits(2).err()).contains("no column 'v'");
    assertThat(verify(someBad).exits(2).err()).contains("one source of answers");
    assertThat(out().resolve("_summary.json")).hasContent(before);
  }

  @Test
  void knowsTheWinnersAsNAndP() throws IOException {
    verify(
            sample("n-p-labels.csv"),
            "--variant=nim",
            "--winner-column=result",
            "--all-rows",
            "--max-rejects=2")
        .exits(0);
    assertThat(rows("graded", "actual", "verdict"))
        .containsExactly("second|correct", "first|correct");
  }
}
