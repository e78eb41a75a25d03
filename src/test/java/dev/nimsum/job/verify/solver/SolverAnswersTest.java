package dev.nimsum.job.verify.solver;

import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.spi.Solver;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SolverAnswersTest extends VerifyFixture {
  /** Plays every game as Nim. */
  public static final class PlainNim implements Solver {
    @Override
    public boolean firstWins(String variant, String params, long[] piles) {
      return Arrays.stream(piles).reduce(0, (left, right) -> left ^ right) != 0;
    }
  }

  @Test
  void tiesEachFailureToItsRowAcrossBatches() throws IOException {
    Path input =
        file(
            "in.csv",
            IntStream.range(0, 10_000)
                .mapToObj(id -> id + ",nim," + (id % 3000 == 5 ? "7 9" : id == 9 ? "x" : "2 3"))
                .collect(Collectors.joining("\n", "id,variant,piles\n", "\n")));
    String solver = script("solver.sh lines nim crash");
    verify(input, "--solver", solver, "--protocol=lines", "--batch-size=777").exits(1);
    assertThat(counts()).isEqualTo("read 10000, checked 9999, wrong 4, rejected 1, skipped 0");
    assertThat(rows("mismatches", "id", "verdict"))
        .containsExactly("5|crash", "3005|crash", "6005|crash", "9005|crash");
    assertThat(out().resolve("counterexample.in")).hasContent("2 7 2");
  }

  @Test
  void keepsTheCellsOfRowsThatWaitForTheirRun() throws IOException {
    List<String> rows =
        IntStream.range(0, 10_000)
            .mapToObj(id -> (id % 7 == 0 ? "" : "note " + id / 3) + "|" + id)
            .toList();
    Path text = file("in.csv", "note,piles\n" + String.join("\n", rows).replace('|', ','));
    Path input = folder.resolve("in.parquet");
    Cli.run("label", "--input", text, "--variant=nim", "--output", input).exits(0);
    verify(input, "--solver", script("solver.sh values nim inverted"), "--protocol=values")
        .exits(1);
    assertThat(rows("mismatches", "note", "piles")).isEqualTo(rows);
  }

  @Test
  void printsACommandThatRepeatsTheSmallestFailure() throws Exception {
    Path input = file("in.csv", "variant,piles\nmisere-nim,5 6\nmisere-nim,1 1 1 1 1\n");
    String out =
        verify(
                input,
                "--solver",
                script("solver.sh cases nim"),
                "--protocol=cases",
                "--min-piles=1")
            .exits(1)
            .out();
    assertThat(out).contains("wrong answer on misere-nim [1]", "why");
    assertThat(out().resolve("counterexample.in")).hasContent("1\n1\n1");
    assertThat(out().resolve("counterexample.ans")).hasContent("No");
    String repeat = out.substring(out.indexOf("  repeat ") + "  repeat ".length());
    assertThat(new ProcessBuilder("sh", "-c", repeat).start().getInputStream()).hasContent("Yes");
  }

  @Test
  void countsWhatAHopelessSolverWasNotAsked() throws IOException {
    Path input = file("in.csv", "variant,piles\n" + "nim,1 2\n".repeat(500));
    verify(input, "--solver=exit 1", "--protocol=single", "--max-failures=3").exits(1);
    assertThat(counts()).isEqualTo("read 500, checked 3, wrong 3, rejected 0, skipped 497");
  }

  @Test
  void refusesWhatCannotWorkAndWritesNothing() throws IOException {
    Path mixed = file("mixed.csv", "variant,piles\nnim,1\nsplit,1\n");
    assertThat(verify(mixed, "--solver=echo Yes Yes", "--protocol=cases").exits(2).err())
        .contains("both nim and split");
    assertThat(verify(mixed, "--solver=./absent", "--protocol=jsonl").exits(2).err())
        .contains("cannot start");
    assertThat(verify(mixed, "--solver-class=no.Such").exits(2).err()).contains("--jars");
    assertThat(verify(mixed, "--solver-class=java.lang.String").exits(2).err())
        .contains("does not implement");
    assertThat(out()).doesNotExist();
  }

  @Test
  void checksAClassOnSeveralGames() throws IOException {
    Path input = file("in.csv", "variant,piles\nnim,1 2 3\nsplit,1 2 3\n");
    String solver = PlainNim.class.getName();
    assertThat(verify(input, "--solver-class", solver, "--memory-limit=64").exits(1).out())
        .contains("--solver-class '" + solver + "' --memory-limit 64 --output");
    assertThat(rows("mismatches", "variant", "expected", "actual"))
        .containsExactly("split|first|second");
  }

  /** Has the JVM itself write to stdout, as it does with a warning. */
  public static final class NoisyNim implements Solver {
    @Override
    public boolean firstWins(String variant, String params, long[] piles) {
      ManagementFactory.getMemoryMXBean().setVerbose(true);
      ManagementFactory.getMemoryMXBean().gc();
      return new PlainNim().firstWins(variant, params, piles);
    }
  }

  @Test
  void whatTheJvmPrintsIsNoAnswer() throws IOException {
    Path input = file("in.csv", "variant,piles\nnim,1 2 3\nnim,1 2\n");
    verify(input, "--solver-class", NoisyNim.class.getName()).exits(0);
  }

  @Test
  void aBatchOfAStatedSizeThatIsTooSlowIsNotShrunkToOneThatIsNot() throws IOException {
    Path input = file("in.csv", "variant,piles\n" + "nim,7\n".repeat(25));
    String solver = script("solver.sh cases nim slow");
    verify(input, "--solver", solver, "--protocol=cases", "--batch-size=25", "--time-limit=1")
        .exits(1);
    assertThat(summary().get("verdicts")).hasToString("{\"time_limit\":25}");
    assertThat(out().resolve("counterexample.in")).content().startsWith("25\n");
  }

  @Test
  void junitXmlKeepsToItsSchemaWhateverTheOutcome() throws Exception {
    Path input = file("in.csv", "variant,piles\nnim,1\nnim,x\nnim,2\n");
    verify(input, "--solver=exit 1", "--protocol=single", "--max-failures=1").exits(1);
    assertThat(junit().getAttribute("failures") + junit().getAttribute("errors")).isEqualTo("12");
    verify(input, "--solver=echo Yes", "--protocol=single", "--max-rejects=1").exits(0);
    assertThat(junit().getAttribute("failures") + junit().getAttribute("errors")).isEqualTo("00");
  }
}
