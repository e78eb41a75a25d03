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

/** Problems in their judges' own formats, with solvers in awk. */
class JudgeProblemTest extends VerifyFixture {
  private static final String RANGE =
      "variant=subtraction:{L}..{R}\nlayout={L R pile}...\nwords=A,B\nparam=L=2..1000000000; R=5..1000000000\nsize=3..1000000000\nthorough=true\n";

  private Cli.Result solver(String problem, String awk) throws IOException {
    return Cli.run(
        "verify",
        "--config",
        file("problem.properties", problem),
        "--solver",
        "awk '" + awk + "'",
        "--output",
        out(),
        "--overwrite");
  }

  @Test
  void aRightSolverPassesAndAWrongOneIsShrunkToTheStatedRanges() throws IOException {
    solver(RANGE, "{ print ($3 % ($1 + $2) >= $1 ? \"A\" : \"B\") }").exits(0);
    solver(RANGE, "{ print ($3 % ($1 + $2) >= $1 && $3 < 500 ? \"A\" : \"B\") }").exits(1);
    long[] smallest =
        Stream.of(Files.readString(out().resolve("counterexample.in")).strip().split(" ", -1))
            .mapToLong(Long::parseLong)
            .toArray();
    assertThat(smallest[0]).isEqualTo(2);
    assertThat(smallest[2]).isBetween(500L, 510L);
    solver(RANGE + "rows=20\n", "{ exit 1 }").exits(1);
    assertThat(out().resolve("counterexample.in")).hasContent("2 5 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{ print ($3 % ($1 + $2) >= $1 ? \"B\" : \"A\") } | --words B,A",
        "{ print \"A\" } | Every answer is that first wins",
        "{ print \"A A A\" } | points to the layout"
      })
  void aPlainPatternIsDiagnosedInPlaceOfTheGame(String awk, String diagnosis) throws IOException {
    assertThat(solver(RANGE + "rows=30\n", awk).exits(1).out())
        .contains("Diagnosis:", diagnosis)
        .doesNotContain("XOR");
  }

  @Test
  void aTestThatFillsTheLimitsIsRunWholeAndIsNotMadeSmallerForASlowSolver() throws IOException {
    String problem =
        "variant=nim\nprotocol=cases\nthorough=true\nrows=5\npiles=1\nsize=1..9\ntotal-piles=12000\n";
    Path counts = folder.resolve("counts");
    String logging = "NR == 1 { print >> \"" + counts + "\" } NR > 1 && NR % 2 { print 1 }";
    assertThat(solver(problem, logging).exits(0).err()).contains("adds 12,000 rows to the 5");
    assertThat(Files.readAllLines(counts)).containsExactlyInAnyOrder("5", "12000");

    String slow = "NR == 1 { system(\"sleep \" $1 / 10000) } NR > 1 && NR % 2 { print 1 }";
    assertThat(solver(problem + "time-limit=0.7\n", slow).exits(1).out())
        .contains("full test 1 (12,000 cases, 12,000 piles, mixed)");
    assertThat(summary().get("verdicts")).hasToString("{\"time_limit\":12000}");
  }

  @Test
  void testsAreWrittenReadAndAudited() throws IOException {
    Path tests = folder.resolve("tests");
    String config = "--config=jobs/examples/problems/s-nim/problem.properties";
    Cli.run(
            "generate",
            config,
            "--thorough",
            "--rows=250",
            "--format=judge",
            "--cases-per-file=100",
            "--total-piles=5000",
            "--output",
            tests)
        .exits(0);
    // Three tests of loose rows, one for each kind of long case, and one of many cases.
    assertThat(tests.toFile().list())
        .hasSize(2 * (3 + 7 + 1) + 2)
        .contains("001.in", "001.ans", "011.in", "011.ans", "_summary.json", "_SUCCESS");
    assertThat(Files.readString(tests.resolve("001.ans")))
        .matches("([WL]+\n)+")
        .containsPattern("[WL]{3}");

    Cli.run(
            "generate",
            config,
            "--thorough",
            "--rows=250",
            "--label",
            "--output",
            folder.resolve("rows.parquet"))
        .exits(0);
    Cli.run("label", config, "--input", tests, "--output", folder.resolve("read.parquet")).exits(0);
    assertThat(
            Duck.difference(
                "SELECT S, params, piles, grundy FROM '%s/rows.parquet'".formatted(folder),
                "SELECT S, params, piles, grundy FROM '%s/read.parquet' WHERE file < '004'"
                    .formatted(folder)))
        .isEmpty();
    assertThat(
            Duck.difference(
                "SELECT DISTINCT count(*), sum(len(piles)) FROM '%s/read.parquet' WHERE file > '004' GROUP BY file"
                    .formatted(folder),
                "SELECT * FROM (VALUES (50, 5000), (100, 5000))"))
        .isEmpty();

    assertThat(verify(tests, config, "--judge-answers").exits(0).err()).doesNotContain("warning");
    String answers = Files.readString(tests.resolve("002.ans"));
    Files.delete(tests.resolve("002.ans"));
    Files.writeString(
        tests.resolve("002.out"),
        (answers.charAt(0) == 'W' ? "L" : "W") + answers.substring(1) + "W\n");
    verify(tests, config, "--judge-answers").exits(1);
    assertThat(rows("mismatches", "file", "case", "verdict"))
        .containsExactly("002.in|1|wrong_answer", "002.in|100|too_many_answers");
  }

  @Test
  void answersThatLoseTheirFormatFailFromThereOn() throws IOException {
    Path test = file("1.in", "1\n0\n2\n");
    file("1.ans", "first\nsecond\nfirst\n");
    verify(test, "--variant=nim", "--layout={pile}...", "--answer-separator=,", "--judge-answers")
        .exits(1);
    assertThat(rows("mismatches", "case", "verdict"))
        .containsExactly("2|malformed_output", "3|malformed_output");
  }

  @Test
  void aColumnThatMayStandForTheRulesIsNotShrunk() throws IOException {
    Path test = file("1.in", "3 9\n");
    verify(
            test,
            "--variant=bash:3",
            "--layout={K pile}",
            "--solver=awk '{ print ($2 % ($1 + 1) && $2 < 7) }'")
        .exits(1);
    assertThat(Files.readString(out().resolve("counterexample.in"))).startsWith("3 ");
  }

  @Test
  void aFailureIsReportedEvenIfOurOwnAnswerHasNoPlaceInTheFormat() throws IOException {
    verify(
            file("1.in", "4 4\n"),
            "--variant=wythoff",
            "--layout={pile pile}",
            "--answer-if-first={move_take}",
            "--answer-if-second=No",
            "--solver=echo No")
        .exits(1);
    assertThat(out().resolve("report.html")).exists();
  }

  @Test
  void aTypedOptionWinsOverItsRivalInAConfigFileAndIsNeverIgnored() throws IOException {
    Path config = file("p.properties", "variant=nim\npiles=5\nrows=9\ncases-per-file=2\n");
    assertThat(
            Cli.run("generate", "--config", config, "--board=1,1", "--exhaustive", "--output=-")
                .exits(0)
                .lines())
        .hasSize(5);
    assertThat(
            Cli.run("generate", "--variant=nim", "--cases-per-file=2", "--output=-").exits(2).err())
        .contains("goes with --format judge");
  }

  @Test
  void paramsThatSpellOneGameAreListedOnceIfDistinct() {
    assertThat(
            Cli.run(
                    "generate",
                    "--variant=subtraction:{A},{B}",
                    "--param=A=1..2;B=1..2",
                    "--board=0",
                    "--exhaustive",
                    "--distinct",
                    "--output=-")
                .exits(0)
                .lines())
        .hasSize(4);
  }

  @Test
  void aTestThatDoesNotFitIsNamedWithItsLine() throws IOException {
    Path test = file("1.in", "2\n1\n5\n2\n4 four\n");
    assertThat(
            Cli.run("label", "--input", test, "--variant=nim", "--protocol=cases", "--output=-")
                .exits(2)
                .err())
        .contains("1.in, line 5, case 2", "'four'");
  }

  @Test
  void aVariantTakesItsParamsFromAnyColumns() throws IOException {
    Path input = file("in.csv", "lo,Hi,more,pile\n2,3,\"[9, 7]\",4\n2,,8,4\n2,\"3,500\",8,4\n");
    assertThat(
            Cli.run(
                    "label",
                    "--input",
                    input,
                    "--variant=subtraction:{lo}..{hi},{more}",
                    "--keep=pile",
                    "--output=-")
                .exits(3)
                .lines())
        .containsExactly("variant,params,pile,winner,grundy", "subtraction,\"2,3,7,9\",4,first,2");
    assertThat(
            Cli.run("label", "--input", input, "--variant=subtraction:{S}", "--output=-")
                .exits(2)
                .err())
        .contains("must be a column");
    Cli.run("label", "--input", input, "--variant=subtraction:{squares}", "--output=-").exits(0);
  }

  @Test
  void aRollingBaselineWorksOnItsFirstRun() throws IOException {
    Path input = file("in.csv", "variant,pile,said\nnim,1,first\n");
    assertThat(verify(input, "--winner-column=said", "--baseline", out()).exits(0).err())
        .contains("no baseline yet");
    assertThat(verify(input, "--winner-column=said", "--baseline", out()).exits(0).out())
        .contains("Since the baseline");
  }
}
