package dev.nimsum.job.verify.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The submissions are in Java, which needs nothing that the tests do not have. */
class SubmissionsTest extends VerifyFixture {
  private static final String MISERE = "(largest > 1) == (sum != 0)";

  private void submit(String name, String firstWins) throws IOException {
    file(
        "submissions/" + name,
        """
        import java.util.*; public class Main {
          public static void main(String[] arguments) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            for (int t = in.nextInt(); t > 0; t--) {
              int sum = 0, largest = 0;
              for (int n = in.nextInt(); n > 0; n--) {
                int pile = in.nextInt();
                sum ^= pile;
                largest = Math.max(largest, pile);
              }
              System.out.println(%s ? "Yes" : "No");
            }
          }
        }
        """
            .formatted(firstWins));
  }

  private Cli.Result run(String... options) throws IOException {
    Path config =
        file(
            "problem.properties",
            "variant=misere-nim\nprotocol=cases\nsize=1..9\ninput=tests\nsubmissions=submissions\n");
    Stream<Object> usual =
        Stream.of("verify", "--config", config, "--output", out(), "--overwrite");
    return Cli.run(Stream.concat(usual, Stream.of(options)).toArray());
  }

  private List<String> results() throws IOException {
    List<String> results = new ArrayList<>();
    summary()
        .get("solvers")
        .forEach(
            solver ->
                results.add(solver.get("name").asText() + " " + solver.get("result").asText()));
    return results;
  }

  @Test
  void givesEachItsVerdictAndWritesTheTestThatIsMissing() throws Exception {
    file("tests/1.in", "2\n2\n3 3\n3\n1 2 4\n");
    file("tests/1.ans", "No\nYes\n");
    submit("accepted/it's <right>.java", MISERE);
    submit("accepted/broken.java", "sum +");
    submit("wrong_answer/plain/Main.java", "sum != 0");
    submit("run_time_error/divides.java", "1 / sum >= 0");
    file("submissions/other/a.kt", "fun main() {}");
    file("submissions/accepted/README.md", "Both are right.");

    String out = run().exits(1).out();
    assertThat(results())
        .containsExactly(
            "accepted/broken.java compile_error",
            "accepted/it's <right>.java accepted",
            "wrong_answer/plain accepted",
            "run_time_error/divides.java run_time_error",
            "other/a.kt compile_error");
    assertThat(out)
        .startsWith("FAILED: 2 of 4 submissions not as expected")
        .contains("Main.java:11: error");
    assertThat(junit().getAttribute("failures")).isEqualTo("2");
    assertThat(out().resolve("report.html")).content().contains("it's &lt;right&gt;.java");
    // No supplied case has a single pile, and nothing says that one may.
    assertThat(out().resolve("missing-tests/plain.in")).hasContent("1\n2\n1 1");
    assertThat(out().resolve("missing-tests/plain.ans")).hasContent("Yes");

    for (String file : List.of("plain.in", "plain.ans")) {
      Files.copy(
          out().resolve("missing-tests").resolve(file), folder.resolve("tests").resolve(file));
    }
    Files.delete(folder.resolve("submissions/accepted/broken.java"));
    assertThat(run().exits(0).out()).contains("wrong answer on tests/plain.in");
    assertThat(counts()).isEqualTo("read 3, checked 3, wrong 0, rejected 0, skipped 0");
  }

  @Test
  void failsForAWrongAnswerFileAndForAWorseVerdictThanExpected() throws IOException {
    file("tests/1.in", "2\n3\n1 2 4\n2\n3 3\n");
    file("tests/1.ans", "Yes\nYes\n");
    submit("wrong_answer/divides.java", "1 / sum >= 0");

    assertThat(run("--piles=2..3").exits(1).out())
        .contains("1.in, line 4: its answer file has 'Yes', and should have second")
        .contains("Smallest failure of wrong_answer/divides.java: crash on misere-nim [1, 1]");
    assertThat(results()).containsExactly("wrong_answer/divides.java run_time_error");
  }

  @Test
  void writesTheAnswerToACrashInTheWordsOfTheRightSubmissions() throws IOException {
    file("tests/1.in", "2\n2\n3 4\n3\n1 2 4\n");
    submit("accepted/right.java", MISERE);
    submit("run_time_error/divides.java", "1 / sum >= 0 && " + MISERE);

    run().exits(1);
    assertThat(out().resolve("missing-tests/divides.in")).hasContent("1\n2\n1 1");
    assertThat(out().resolve("missing-tests/divides.ans")).hasContent("Yes");
  }

  @Test
  void skipsNoTestForFailuresThatAreExpected() throws IOException {
    file("tests/1.in", "2\n1\n1\n3\n1 1 1\n");
    for (int test = 2; test <= 4; test++) {
      file("tests/" + test + ".in", test < 4 ? "1\n1\n1\n" : "1\n2\n1 1\n");
    }
    submit("wrong_answer/divides.java", "1 / sum >= 0");

    run("--max-failures=1").exits(1);
    assertThat(results()).containsExactly("wrong_answer/divides.java run_time_error");
  }

  @Test
  void refusesAPathThatIsBothHereAndBesideTheConfigFile() throws IOException {
    file("src/1.in", "1\n1\n1\n");
    Path config = file("other.properties", "variant=nim\nprotocol=cases\ninput=src\nsolver=cat\n");

    assertThat(Cli.run("verify", "--config", config, "--output", out()).exits(2).err())
        .contains("names src, which is both here and beside that file");
  }

  @Test
  void refusesALinkThatLeadsNowhere() throws IOException {
    file("tests/1.in", "1\n1\n1\n");
    submit("accepted/right.java", MISERE);
    Files.createSymbolicLink(folder.resolve("submissions/accepted/a.py"), Path.of("gone.py"));

    assertThat(run().exits(2).err()).contains("accepted/a.py is a link that leads nowhere");
  }

  @Test
  void refusesAFolderInWhichNothingCouldFail() throws IOException {
    file("tests/1.in", "1\n1\n1\n");
    submit("Main.java", "true");

    assertThat(run().exits(2).err()).contains("has no submission that is expected to pass or fail");
  }
}
