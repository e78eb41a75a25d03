package dev.nimsum.job.verify.solver;

import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.judge.process.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A set reaches a solver in the order that its row has. */
class SetOrderTest extends VerifyFixture {
  private static final String UNSORTED =
      "variant,params,piles\nsubtraction,\"5,2\",2\nsubtraction,\"5,2\",3\n";

  private void verifyWithFault(String rows, String protocol, String fault, String option)
      throws IOException {
    String solver = script("solver.sh " + protocol + " subtraction " + fault);
    verify(file("in.csv", rows), "--solver", solver, "--protocol=" + protocol, option).exits(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"single-set", "cases-set"})
  void aSolverThatNeedsASortedSetFailsAndItsCounterexampleStaysUnsorted(String protocol)
      throws IOException {
    verifyWithFault(UNSORTED + "subtraction,\"2,5\",2\n", protocol, "sorted", "--min-size=1");
    assertThat(rows("mismatches", "params", "piles")).containsExactly("5,2|2", "5,2|3");
    assertThat(out().resolve("counterexample.in")).content().endsWith("2\n3 2\n1\n2\n");
  }

  @Test
  void shrinkingLeavesASortedSetSorted() throws IOException {
    // It is wrong if the second move is 9, and on any set out of order.
    String solver =
        "read k; read a b; [ ${b:-0} = 9 ] || [ $a -gt ${b:-99} ] && echo Yes || echo No";
    Path input = file("in.csv", "variant,piles\n\"subtraction:7,9\",0\n");
    verify(input, "--solver", solver, "--protocol=single-set").exits(1);
    assertThat(out().resolve("counterexample.in")).hasContent("2\n1 9\n1\n0");
  }

  @Test
  void jsonLinesKeepTheOrderOfTextAndOfListsAndSpellSortedSetsAsEver() throws IOException {
    Path seen = folder.resolve("seen");
    String solver =
        "tee -a %s | sed 's/.*/{\"winner\":\"second\"}/'".formatted(Program.quote(seen.toString()));
    Path input =
        file(
            "in.jsonl",
            """
            {"variant": "subtraction", "params": [5, 2], "piles": [0]}
            {"variant": "subtraction", "params": [2, 5], "piles": [0]}
            {"variant": "subtraction:7 1 2 3", "piles": [0]}
            {"variant": "subtraction:1 2 3 7", "piles": [0]}
            {"variant": "subtraction:2,1,2", "piles": [0]}
            {"variant": "bash:4", "piles": [0]}
            """);
    verify(input, "--solver", solver, "--protocol=jsonl").exits(0);
    assertThat(Files.readAllLines(seen))
        .map(line -> line.split("\"", -1)[7])
        .containsExactly("5,2", "2,5", "7,1..3", "1..3,7", "2,1,2", "1..4");
  }

  @Test
  void aStoredBaselineStillMatchesItsCases() throws IOException {
    Path baseline = Files.createDirectory(folder.resolve("baseline"));
    // As the first release wrote it for these rows, which it gave to a solver sorted.
    Files.writeString(
        baseline.resolve("_baseline.json"),
        "{\"format_version\":1,\"rows_checked\":2,\"rows_wrong\":2,\"ceiling\":9223372036854775807,\"fingerprints\":[1616176034427745095,2481149239046333968]}");
    verifyWithFault(UNSORTED, "single-set", "sorted", "--baseline=" + baseline);
    assertThat(summary().at("/baseline/still_failing").asInt()).isEqualTo(2);
    assertThat(summary().at("/baseline/newly_broken").asInt()).isZero();
  }
}
