package dev.nimsum.job.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What was asked to be tested is tested, or the job says that it cannot be. */
class UnearnedPassTest extends VerifyFixture {
  private static final String WINNER = "--answer-pattern=winner: (?<winner>\\w+)";

  private Cli.Result generated(String options, String solver) {
    return Cli.run(
        Stream.concat(
                Stream.of("verify", "--solver=" + solver, "--output=" + out(), "--overwrite"),
                Stream.of(options.split(" +(?=--)", -1)))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--variant=subtraction:1,2,{K} --param=K=3..1000000000 --piles=1 --size=0..1000000000 --thorough --layout=t / {pile K}*t | --param allows K=",
        "--variant=subtraction:1,2,{K} --param=K=3..1000001 --protocol=jsonl | K=1000001",
        "--variant=subtraction:1,2,{K} --param=K=999999..1000001 --exhaustive --board=1 --protocol=jsonl | K=1000001",
        "--variant=subtraction:{S} --param=S=1..3 of 1..1000001 --protocol=cases-set | 1000001",
        "--variant=bash:{K} --param=K=0..9 --protocol=jsonl | no row can have K=0",
        "--variant=subtraction:{L}..{R} --param=L=1..99;R=1..9 --protocol=jsonl | no row can have L=99",
        "--variant=bash:3 --param=K=1..9 --protocol=cases | K=1..9 would not be tested",
        "--variant=misere-subtraction:2,3 --piles=1..3 --protocol=cases | no case of more than 1",
        "--variant=nim --variant=kayles --rows=1 --protocol=jsonl | would get no case"
      })
  void aRangeThatWouldBeCutIsRefused(String options, String message) {
    assertThat(generated(options, "exit 1").exits(2).err()).contains(message);
  }

  @Test
  void paramsThatBoundEachOtherStillPass() {
    generated(
            "--variant=subtraction:{L}..{R} --param=L=1..1000000000;R=1..1000000000 --rows=50 --layout={L R pile}...",
            "awk '{ print ($3 % ($1 + $2) >= $1) }'")
        .exits(0);
  }

  @Test
  void generatedRunsKeepToTheCasesPerFile() throws IOException {
    Path sizes = folder.resolve("sizes");
    generated(
            "--variant=nim --protocol=values --piles=1 --rows=7 --cases-per-file=3",
            "awk 'NR == 1 { print >> \"" + sizes + "\"; next } { print ($1 > 0) }'")
        .exits(0);
    assertThat(Files.readAllLines(sizes)).isNotEmpty().allMatch(size -> size.matches("[123]"));
  }

  @Test
  void groupsThatMeanNothingAreNamed() {
    String pattern = "winner: (?<winner>\\w+), pile (?<heap>\\d+), remove (?<count>\\d+)";
    Path input = sample("unknown-group.csv");
    assertThat(
            verify(input, "--variant=nim", "--answer-column=reply", "--answer-pattern", pattern)
                .exits(2)
                .err())
        .contains("'heap'", "'count'");
  }

  @Test
  void aListOfRepliesIsRefusedInEveryFormat() throws IOException {
    for (Path input :
        new Path[] {
          sample("several-replies.jsonl"),
          file("pandas.csv", "piles,reply\n1 2,\"['winner: second', 'winner: first']\"\n"),
          file("numpy.csv", "piles,reply\n1 2,['winner: second' 'winner: first']\n"),
          Duck.write(
              folder.resolve("list.parquet"),
              "SELECT [1, 2] piles, ['winner: second', 'winner: first'] reply"),
          Duck.write(
              folder.resolve("chat.parquet"),
              "SELECT [1, 2] piles, [{'text': 'winner: second'}, {'text': 'winner: first'}] reply")
        }) {
      assertThat(verify(input, "--variant=nim", "--answer-column=reply", WINNER).exits(2).err())
          .contains("holds a list");
    }
    Path single =
        file(
            "single.jsonl",
            """
            {"piles": [1, 2], "reply": ["winner: first"]}
            {"piles": [1, 2], "reply": "[thinking] 'a', 'b' [winner: first]"}
            """);
    verify(single, "--variant=nim", "--answer-column=reply", WINNER).exits(0);
  }

  @Test
  void aValueOrMoveOfASolverThatNobodyCanCheckDoesNotPass() throws IOException {
    Path input = file("in.csv", "variant,piles\nnim,1 2\nmisere-nim,1 2\npointing,2\n");
    String solver =
        "sed 's/.*pointing.*/{\"winner\": \"first\", \"move\": \"1:9\"}/; t; s/.*/{\"winner\": \"first\", \"grundy\": 3}/'";
    assertThat(verify(input, "--protocol=jsonl", "--solver", solver).exits(3).out())
        .startsWith("INCOMPLETE")
        .contains("1 Grundy value not checked", "1 move not checked");
    assertThat(rows("_rejects", "reason")).containsExactly("ungradable", "ungradable");
  }

  @Test
  void aBlankWhereTheGameHasNoValueIsNoCheckedAnswer() throws IOException {
    Path input = file("in.csv", "piles,grundy\n1 2,\n");
    assertThat(verify(input, "--variant=wythoff", "--grundy-column=grundy").exits(2).err())
        .contains("nothing to verify", "no Grundy value");
  }

  @Test
  void aLimitThatNothingWouldBeHeldToIsRefused() throws IOException {
    Path input = file("in.csv", "piles,said\n1,first\n");
    assertThat(
            verify(input, "--variant=nim", "--winner-column=said", "--time-limit=1").exits(2).err())
        .contains("--time-limit goes with --solver");
  }
}
