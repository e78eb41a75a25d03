package dev.nimsum.job.verify.solver;

import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.job.verify.VerifyFixture;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeveralSolversTest extends VerifyFixture {
  @Test
  void givesEachSolverTheSameRowsAndItsOwnVerdicts() throws Exception {
    Path input =
        file(
            "in.csv",
            IntStream.range(0, 5000)
                .mapToObj(id -> id + ",nim," + (id == 4500 ? "7 9" : id == 9 ? "x" : "2 3"))
                .collect(Collectors.joining("\n", "id,variant,piles\n", "\n")));
    String out =
        verify(
                input,
                "--protocol=lines",
                "--batch-size=1300",
                "--all-rows",
                "--solver=" + script("solver.sh lines nim"),
                "--solver=" + script("solver.sh lines nim crash"),
                "--solver=awk '{ print $2 == 7 ? \"second\" : \"first\" }' # sk-secret")
            .exits(1)
            .out();

    assertThat(out).startsWith("FAILED: 2 of 3 solvers failed on 4,999 cases");
    assertThat(counts()).isEqualTo("read 5000, checked 4999, wrong 1, rejected 1, skipped 0");
    JsonNode solvers = summary().get("solvers");
    List<String> names = solvers.findValuesAsText("name");
    assertThat(names.get(0)).endsWith("solver.sh #1");
    assertThat(names.get(1)).endsWith("solver.sh #2");
    assertThat(solvers.findValues("verdicts"))
        .map(JsonNode::toString)
        .containsExactly("{}", "{\"crash\":1}", "{\"wrong_answer\":1}");
    assertThat(rows("mismatches", "id", "verdict", "solver"))
        .containsExactly("4500|crash|" + names.get(1), "4500|wrong_answer|awk");
    assertThat(rows("graded", "id", "solver")).hasSize(3 * 4999).doesNotHaveDuplicates();
    assertThat(out().resolve("counterexample-1.in")).hasContent("2 7 2");
    assertThat(out).contains("Smallest failure of awk: wrong answer");
    assertThat(junit().getAttribute("tests") + junit().getAttribute("failures")).isEqualTo("42");
    assertThat(out().resolve("report.html"))
        .content()
        .contains("CPU time")
        .doesNotContain("sk-secret");
  }
}
