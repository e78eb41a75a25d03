package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A model's own words, probabilities and logs. */
class GradingTest extends VerifyFixture {
  @Test
  void aMoveMayBeThePositionAfterIt() throws IOException {
    Path log =
        file(
            "log.csv",
            "r,c,to_r,to_c\n4,6,3,5\n3,5,3,4\n4,6,4,5\n2,2,0,0\n4,6,2,5\n4,6,4,-1\n4,6,4,x\n4,6,4,6\n");
    verify(
            log,
            "--variant=wythoff",
            "--pile-columns=r,c",
            "--after-columns=to_r,to_c",
            "--all-rows")
        .exits(1);
    assertThat(rows("graded", "verdict"))
        .containsExactly(
            "correct",
            "correct",
            "blunder",
            "correct",
            "illegal",
            "illegal",
            "malformed_output",
            "illegal");
    assertThat(summary().get("moves").toString())
        .isEqualTo("{\"optimal\":2,\"blunder\":1,\"illegal\":3,\"lost\":1}");

    Path lists =
        file(
            "lists.jsonl",
            "{\"variant\": \"kayles\", \"piles\": [1, 7, 1], \"next\": [1, 3, 3, 1]}\n{\"variant\": \"nim\", \"piles\": [2, 5, 2], \"next\": [2, 2]}");
    verify(lists, "--after-columns=next").exits(0);
  }

  @Test
  void theLastMatchInFreeTextIsTheAnswer() throws IOException {
    Path input =
        file(
            "in.csv",
            "piles,reply\n1 3,\"<pile:1, take:1>? No:\n<pile:2, take:2>\"\n1 3,\"<pile:1, take:1>\"\n1 3,first\n");
    verify(
            input,
            "--variant=nim",
            "--answer-column=reply",
            "--answer-pattern=<pile:(?P<pile>\\d+), take:(?<take>\\d+)>",
            "--all-rows")
        .exits(1);
    assertThat(rows("graded", "verdict")).containsExactly("correct", "blunder", "malformed_output");
    assertThat(
            verify(input, "--variant=nim", "--answer-column=reply", "--answer-pattern=(\\d+)")
                .exits(2)
                .err())
        .contains("needs a group named");
  }

  @Test
  void aProbabilityIsCutAtTheThresholdAndScoredByOutcomeAndGroup() throws IOException {
    Path input =
        file("in.csv", "id,piles,model\n1,1 2,<b>a\n2,1 2,<b>a\n3,2 2,\n4,2 2,c\n5,2 2,c\n");
    Path answers = file("answers.csv", "id,p\n1,0.7\n2,6.9e-1\n3,0\n4,1\n5,second\n");
    String said =
        verify(
                input,
                "--variant=nim",
                "--answers",
                answers,
                "--id-column=id",
                "--winner-column=p",
                "--threshold=0.7",
                "--group-by=model")
            .exits(1)
            .out();

    assertThat(rows("mismatches", "id", "verdict"))
        .containsExactly("2|wrong_answer", "4|wrong_answer", "5|malformed_output");
    assertThat(summary().get("confusion").toString())
        .isEqualTo(
            "{\"first\":{\"first\":1,\"neither\":0,\"second\":1},\"second\":{\"first\":1,\"neither\":1,\"second\":1}}");
    assertThat(summary().get("groups").toString())
        .isEqualTo(
            "{\"\":{\"checked\":1,\"wrong\":0},\"c\":{\"checked\":2,\"wrong\":2},\"<b>a\":{\"checked\":2,\"wrong\":1}}");
    assertThat(said)
        .containsPattern("won positions +2 +1 +50%")
        .containsPattern("lost positions +3 +2 +33.33%")
        .contains("said first");
    assertThat(Files.readString(out().resolve("report.html")))
        .contains("&lt;b&gt;a")
        .doesNotContain("<b>a");
  }

  @Test
  void theReportStaysSmallWithAMillionGroups() throws IOException {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT i id, 'nim' variant, i % 5000 pile, 1 said FROM range(1000000) r(i)");
    verify(input, "--winner-column=said", "--group-by=id").exits(1);
    assertThat(Files.size(out().resolve("report.html"))).isLessThan(50_000);
    assertThat(summary().get("groups")).hasSize(10_000);
    assertThat(summary().get("other_groups").toString())
        .isEqualTo("{\"checked\":990000,\"wrong\":198}");
  }

  @Test
  void thePilesAfterAMoveMayBeSorted() throws IOException {
    String[] columns = {"--piles-column=before", "--after-columns=after"};
    verify(sample("sorted-after.csv"), "--variant=nim", columns[0], columns[1]).exits(0);
    assertThat(summary().get("moves"))
        .hasToString("{\"optimal\":2,\"blunder\":0,\"illegal\":0,\"lost\":1}");
    verify(sample("sorted-split.csv"), "--variant=grundy", columns[0], columns[1]).exits(0);
    assertThat(summary().get("moves"))
        .hasToString("{\"optimal\":0,\"blunder\":0,\"illegal\":0,\"lost\":3}");
  }

  @Test
  void partsMayChangePlacesButNotTheirNumbersNorTheStepsOfAStaircase() throws IOException {
    Path log =
        file(
            "log.csv",
            """
            variant,piles,after
            g,5 2 1 0,1 0 1 2
            g,5 2 1 0,1 0 2 1
            staircase,0 0 3,0 3 0
            staircase,0 0 3,3 0 0
            """);
    verify(log, "--game=g=" + sample("two-lists.rules"), "--after-columns=after", "--all-rows")
        .exits(1);
    assertThat(rows("graded", "verdict"))
        .containsExactly("correct", "illegal", "correct", "illegal");
  }

  @Test
  void soMayThoseOfAJudgesAnswer() throws IOException {
    Path test = file("1.in", "3 2 3 7\n3 2 3 7\n3 2 3 7\n3 3 1 2\n");
    file("1.ans", "3 6 1 2 3\n1 1 1 2 3\n3 5 1 2 3\n0 0 1 2 3\n");
    verify(
            test,
            "--variant=nim",
            "--protocol=lines",
            "--judge-answers",
            "--answer-format={move_pile} {move_take} {after}")
        .exits(1);
    assertThat(rows("mismatches", "case", "verdict")).containsExactly("2|illegal", "3|illegal");
  }
}
