package dev.nimsum.job.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A problem with {@code {answer}}, whose answers have any number of lines, from none on. */
class OwnAnswersTest extends VerifyFixture {
  private static final String LISTS = "for (k = 3; k <= $1; k += 3) print k";

  private Path config() throws IOException {
    return file(
        "problem.properties",
        """
        game=g=%s
        variant=g
        layout={pile}...
        answer-format={answer}
        """
            .formatted(sample("lost-piles.rules")));
  }

  private String solver(String forEachCase) throws IOException {
    return "awk -v key=s3cret -f " + file("solver.awk", "{ " + forEachCase + " }");
  }

  @Test
  void blamesJustTheWrongCasesAndShrinksThem() throws IOException {
    Path rows = file("rows.csv", "piles\n6\n1\n14\n3\n2\n11\n9\n");
    String solver = solver(LISTS + "; if ($1 > 6 && $1 != 9) print \"key=\" key");
    // Shrinking meets the pile of 0, on which the rule file fails.
    verify(rows, "--config", config(), "--solver", solver, "--min-size", 0).exits(1);
    assertThat(rows("mismatches", "piles", "verdict"))
        .containsExactly("14|wrong_answer", "11|wrong_answer");
    assertThat(out().resolve("counterexample.in")).hasContent("7");
    assertThat(out().resolve("counterexample.ans")).hasContent("3\n6");
    try (Stream<Path> files = Files.walk(out())) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("s3cret"));
    }
  }

  @Test
  void anAnswerMayHaveManyMegabytes() throws IOException {
    Path rules =
        file(
            "long.rules",
            "void part(long n) {} String answer(long[] p) { return \"x\".repeat(5_000_000); }");
    String solver = "head -c 5000000 /dev/zero | tr '\\0' x";
    verify(
            file("rows.csv", "piles\n1\n"),
            "--config",
            config(),
            "--game=g=" + rules,
            "--solver",
            solver)
        .exits(0);
  }

  @Test
  void writesTestsAndChecksTheirAnswers() throws IOException {
    Path tests = folder.resolve("tests");
    Cli.run(
            "generate",
            "--config",
            config(),
            "--size=1..7",
            "--exhaustive",
            "--format=judge",
            "--output",
            tests)
        .exits(0);
    assertThat(Files.readString(tests.resolve("001.in")).lines()).hasSize(7);
    assertThat(Files.readString(tests.resolve("001.ans")).strip().split("\\s+"))
        .containsExactlyInAnyOrder("3", "3", "3", "3", "6", "3", "6");
    file("tests/002.in", "3\n6\n9\n");
    file("tests/002.ans", "3\n3\n5\n3\n6\n9\n");
    file("tests/003.in", "0\n");
    file("tests/003.ans", "\n");
    verify(tests, "--config", config(), "--judge-answers", "--size=1..9").exits(1);
    assertThat(rows("mismatches", "file", "case", "verdict"))
        .containsExactlyInAnyOrder(
            "002.in|2|wrong_answer", "002.in|3|malformed_output", "003.in|1|invalid_test");
  }

  @Test
  void checksTheAnswersOfSubmissionsAndOfTheirTests() throws IOException {
    String program = "import sys\nfor n in sys.stdin: print(*range(3, %s + 1, 3))\n";
    file("submissions/accepted/right.py", program.formatted("int(n)"));
    file("submissions/wrong_answer/rare.py", program.formatted("min(int(n), 8)"));
    file("tests/1.in", "3\n7\n");
    file("tests/1.ans", "3\n3\n6\n");
    file("tests/2.in", "6\n");
    file("tests/2.ans", "3\n");
    String submissions = "--submissions=" + folder.resolve("submissions");
    assertThat(
            verify(
                    folder.resolve("tests"),
                    "--config",
                    config(),
                    submissions,
                    "--size=1..9",
                    "--cases-per-file=4")
                .exits(1)
                .out())
        .contains("2.in, case 1: its answer file has '3'")
        .doesNotContain("1.in, case");
    assertThat(out().resolve("missing-tests/rare.in")).hasContent("9");
    assertThat(out().resolve("missing-tests/rare.ans")).hasContent("3\n6\n9");
  }

  @Test
  void aGameWithNoAnswerIsRefusedBeforeASolverRuns() throws IOException {
    Path started = folder.resolve("started");
    Path rows = file("rows.csv", "piles\n6\n");
    assertThat(
            verify(rows, "--config", config(), "--variant=nim", "--solver", "touch " + started)
                .exits(2)
                .err())
        .contains("String answer(long[] piles)", "'nim' has no such method");
    assertThat(started).doesNotExist();
  }
}
