package dev.nimsum.job.verify;

import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.judge.process.Program;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A judge's tests count as files: each is run whole, keeps to the ranges, and has its own name. */
class SuppliedTestsTest extends VerifyFixture {
  private Cli.Result solve(Path input, String solver, String... more) {
    String[] usual = {"--variant=nim", "--protocol=cases", "--solver=" + solver};
    return verify(input, (Object[]) ArrayUtils.addAll(usual, more));
  }

  @Test
  void eachTestIsARunOfItsOwnWithItsOwnBytes() throws IOException {
    String first = "3\n1\n5\n\n2\n4   4\n1\n0";
    String second = "5000\n" + "1\n1 \n".repeat(5000);
    file("tests/1.in", first);
    file("tests/2.IN", second);
    Path seen = folder.resolve("seen");
    String solver =
        "tee -a %s | awk 'NF' | %s; echo END >> %1$s"
            .formatted(Program.quote(seen.toString()), script("solver.sh cases nim"));
    solve(folder.resolve("tests"), solver, "--batch-size=2").exits(0);
    assertThat(Files.readString(seen)).isEqualTo(first + "END\n" + second + "END\n");
    assertThat(counts()).isEqualTo("read 5003, checked 5003, wrong 0, rejected 0, skipped 0");
  }

  @Test
  void casesThatAreRejectedOrLeftOutStillReachTheSolver() throws IOException {
    Path test = file("1.in", "3\n2\n1 2\n1\n9\n2\n1 1\n");
    String[] options = {"--variant=wythoff", "--protocol=cases", "--max-rejects=1"};
    verify(test, (Object[]) ArrayUtils.add(options, "--solver=echo No No Yes")).exits(0);
    verify(test, (Object[]) ArrayUtils.add(options, "--solver=echo No No No")).exits(1);
    assertThat(rows("mismatches", "case", "verdict")).containsExactly("3|wrong_answer");
    solve(test, "echo No No No", "--where=case=3").exits(0);
    solve(test, "echo No No No", "--where=case=2").exits(1);
  }

  @Test
  void aTestThatIsTooSlowAsAWholeIsItsOwnCounterexample() throws IOException {
    Path test = sample("hundred.in");
    String said = solve(test, script("solver.sh cases nim slow"), "--time-limit=1").exits(1).out();
    assertThat(summary().get("verdicts")).hasToString("{\"time_limit\":100}");
    assertThat(out().resolve("counterexample.in")).hasSameBinaryContentAs(test);
    assertThat(Files.readAllLines(out().resolve("counterexample.ans"))).hasSize(100);
    assertThat(said).contains("hundred.in", "fails as a whole");
  }

  @Test
  void aFailureThatNeedsTheTestsOwnSpacingKeepsIt() throws IOException {
    Path test = file("1.in", "2\r\n1\r\n1\r\n1\r\n2\r\n");
    String right = "awk '/\\r/ { bad = 1 } NR > 1 && NR % 2 { print bad ? WRONG : \"Yes\" }";
    solve(test, right.replace("WRONG", "\"No\"") + "'").exits(1);
    assertThat(out().resolve("counterexample.in")).hasSameBinaryContentAs(test);
    solve(test, right.replace("WRONG", "\"Yes\"") + " END { exit bad }'").exits(1);
    assertThat(summary().get("verdicts")).hasToString("{\"crash\":2}");
    assertThat(out().resolve("counterexample.in")).hasSameBinaryContentAs(test);
  }

  @Test
  void aCrashIsStillNarrowedToItsCase() throws IOException {
    Path test = file("1.in", "3\n1\n5\n2\n7 9\n1\n2\n");
    solve(test, script("solver.sh cases nim crash")).exits(1);
    assertThat(rows("mismatches", "case", "verdict")).containsExactly("2|crash");
    assertThat(out().resolve("counterexample.in")).hasContent("1\n1\n7");
  }

  @Test
  void aLayoutThatCanOnlyBeReadIsEnough() throws IOException {
    Path test = file("1.in", "9 1 2\n9 0 4\n");
    verify(test, "--variant=nim", "--layout=(K {pile}*2)*2", "--solver=echo 1 1 0 1").exits(0);
    verify(test, "--variant=nim", "--layout=(K {pile}*2)*2", "--solver=exit 1").exits(1);
    assertThat(summary().get("verdicts")).hasToString("{\"crash\":4}");
  }

  @Test
  void aTestWithNoCaseDoesNotPassUnseen() throws IOException {
    file("tests/1.in", "1\n1\n5\n");
    file("tests/1.ans", "first\n");
    file("tests/2.in", "0\n");
    file("tests/2.ans", "second\n");
    Path tests = folder.resolve("tests");
    assertThat(solve(tests, "echo Yes").exits(2).err()).contains("2.in has no case");
    solve(tests, "echo Yes", "--allow-empty").exits(0);
    assertThat(verify(tests, "--variant=nim", "--protocol=cases", "--judge-answers").exits(2).err())
        .contains("2.in has no case, but the answer 'second'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "size=1..8 | line 5, case 2: the pile 9 is outside --size 1..8",
        "piles=2..5 | case 1: the number of piles, 1, is outside --piles 2..5",
        "total-piles=2 | case 2: 3 piles so far are more than --total-piles 2",
        "cases-per-file=1 | case 2: there are more cases than --cases-per-file 1",
        "param=K=1..3 | case 2: the number 4 is outside --param K=1..3"
      })
  void aTestOutsideAStatedRangeIsInvalid(String range, String breach) throws Exception {
    file("tests/bad.in", "2\n1 3\n5\n2 4\n9 4\n");
    file("tests/bad.ans", "first\nsecond\n");
    file("tests/good.in", "1\n2 3\n1 2\n");
    file("tests/good.ans", "first\n");
    Path config = file("p.properties", "variant=bash:{K}\nlayout=t / {n K / pile*n}*t\n" + range);
    for (String answers : new String[] {"--judge-answers", "--solver=echo first"}) {
      assertThat(verify(folder.resolve("tests"), "--config", config, answers).exits(1).out())
          .contains("Invalid test: ", "bad.in", breach);
      assertThat(rows("mismatches", "file", "verdict"))
          .containsExactly("bad.in|invalid_test", "bad.in|invalid_test");
    }
    assertThat(out().resolve("report.html")).content().contains(breach);
    assertThat(junit().getTextContent()).contains(breach);
  }

  @Test
  void defaultsAreNoConstraintsAndTypedRangesAre() throws IOException {
    Path test = file("1.in", "1\n11\n" + "5000 ".repeat(11));
    file("1.ans", "first\n");
    String[] options = {"--variant=nim", "--protocol=cases", "--judge-answers"};
    verify(test, (Object[]) ArrayUtils.add(options, "--total-piles=11")).exits(0);
    verify(test, (Object[]) ArrayUtils.add(options, "--size=1..4999")).exits(1);
    assertThat(verify(test, (Object[]) ArrayUtils.add(options, "--param=K=1..3")).exits(2).err())
        .contains("K=1..3 cannot be checked");
  }

  @Test
  void requirementsMakeATestInvalidAndUnreachedBoundsOnlyANote() throws IOException {
    file("tests/1.in", "1\n2\n2 5\n1\n3\n");
    file("tests/1.ans", "first\n");
    Path config =
        file(
            "p.properties",
            "variant=subtraction\nprotocol=cases-set\nsize=1..3\ncases-per-file=2\nrequire=sorted(S); k > n");
    String note = "No test reaches the lower bound 1 of --size 1..3: the least pile is 3";
    Path tests = folder.resolve("tests");
    assertThat(verify(tests, "--config", config, "--judge-answers").exits(0).out()).contains(note);
    assertThat(out().resolve("report.html")).content().contains(note);
    assertThat(summary().get("bounds_not_reached").get(1))
        .hasToString(
            "{\"option\":\"cases-per-file\",\"of\":\"number of cases\",\"end\":\"upper\",\"bound\":2,\"nearest\":1}");
    file("tests/2.in", "1\n2\n5 2\n1\n1\n");
    assertThat(verify(tests, "--config", config, "--solver=echo first").exits(1).out())
        .contains(
            note, "2.in, line 5, case 1: S has 5 before 2, which breaks --require 'sorted(S)'");
    assertThat(rows("mismatches", "file", "verdict")).containsExactly("2.in|invalid_test");
  }

  @Test
  void testsOfOneNameAreToldApartByTheirFolders() throws IOException {
    for (String part : new String[] {"sample", "secret"}) {
      file("data/" + part + "/001.in", "1\n1\n5\n");
      file("data/" + part + "/001.ans", "first\n");
    }
    Object[] options = {"--variant=nim", "--protocol=cases", "--judge-answers", "--group-by=file"};
    Path sample = folder.resolve("data/sample");
    Object[] both = ArrayUtils.add(options, "--input=" + folder.resolve("data/secret"));
    verify(sample, both).exits(0);
    assertThat(summary().get("groups").fieldNames())
        .toIterable()
        .containsExactly("sample/001.in", "secret/001.in");
    verify(folder.resolve("data"), options).exits(0);
    assertThat(summary().get("groups")).hasSize(2);
    verify(sample, options).exits(0);
    assertThat(summary().get("groups").fieldNames()).toIterable().containsExactly("001.in");
  }

  @Test
  void answersInASiblingFolderAreCheckedAndAreNoTests() throws IOException {
    file("data/in/a.txt", "1\n1\n5\n");
    file("data/out/a.txt", "0\n");
    file("data/in/README", "Two tests.\n");
    file("data/in/b.txt", "1\n1\n7\n");
    Path data = folder.resolve("data");
    solve(data, "echo Yes").exits(0);
    assertThat(counts()).startsWith("read 2, checked 2");
    Object[] options = {"--variant=nim", "--protocol=cases", "--judge-answers"};
    assertThat(verify(data, options).exits(2).err()).contains("in/b.txt has no answers");
    file("data/out/b.txt", "1\n");
    verify(data, options).exits(1);
    assertThat(rows("mismatches", "file", "verdict")).containsExactly("in/a.txt|wrong_answer");
  }

  /** The baseline is as the first release stored it for a wrong answer to nim [1, 2]. */
  @Test
  void anOldBaselineMatchesWhateverTheTestAndTheSolverAreCalled() throws IOException {
    file(
        "old/_baseline.json",
        "{\"format_version\":1,\"rows_checked\":1,\"rows_wrong\":1,\"ceiling\":9223372036854775807,\"fingerprints\":[367890015167078840]}");
    file("data/secret/001.in", "1\n2\n1 2\n");
    String baseline = "--baseline=" + folder.resolve("old");
    assertThat(solve(folder.resolve("data"), "KEY=x echo No", baseline, "--group-by=file").out())
        .contains("0 newly broken, 0 fixed, 1 still failing");
    assertThat(solve(folder.resolve("data"), "echo No", baseline, "--size=5..9").out())
        .contains("0 newly broken, 0 fixed, 0 still failing, 1 not checked");
  }

  @Test
  void aTestIsInvalidEvenIfItsCaseHasNoAnswer() throws IOException {
    file("tests/1.in", "1\n2\n1 2\n");
    file("tests/2.in", "1\n3\n1 2 3\n");
    Object[] options = {
      "--variant=wythoff", "--protocol=cases", "--piles=2", "--max-rejects=1", "--solver=echo No"
    };
    assertThat(verify(folder.resolve("tests"), options).exits(1).out())
        .startsWith("FAILED")
        .contains("2.in, line 3, case 1: the number of piles, 3, is outside --piles 2..2");
  }

  @Test
  void aClassGetsTheCasesOfATestOneByOne() throws IOException {
    Path test = file("1.in", "2\n1\n5\n2\n4 4\n");
    String solver = "--solver-class=dev.nimsum.job.verify.solver.SolverAnswersTest$PlainNim";
    verify(test, "--variant=nim", "--protocol=cases", solver).exits(0);
    verify(test, "--variant=nim", "--protocol=cases", solver, "--size=1..4").exits(1);
  }
}
