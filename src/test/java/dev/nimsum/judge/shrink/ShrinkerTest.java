package dev.nimsum.judge.shrink;

import static dev.nimsum.judge.Solvers.position;
import static dev.nimsum.judge.Solvers.random;
import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.FailureBudget;
import dev.nimsum.judge.Solvers;
import dev.nimsum.judge.Validator;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.testing.Stated;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults that real programs have had, each found in long cases and shrunk. */
class ShrinkerTest {
  private static final Bounds POSITIVE =
      new Bounds(
          1, Long.MAX_VALUE, 1, false, List.of(), List.of(), new SeenBoards(), Promises.NONE);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nim        | nim print-in-loop    | 99 | TOO_MANY_ANSWERS | nim [1, 1]
          nim        | nim inverted         | 99 | WRONG_ANSWER     | nim [1]
          misere-nim | nim                  | 1  | WRONG_ANSWER     | misere-nim [1]
          staircase  | staircase even-steps | 5  | WRONG_ANSWER     | staircase [1]
          split      | nim                  | 9  | WRONG_ANSWER     | split [3, 2, 1]
          """)
  void shrinksTo(String rules, String solver, long largest, Verdict verdict, String smallest)
      throws IOException {
    Counterexample found =
        shrink(
            "solver.sh cases " + solver,
            Solvers.protocol("cases"),
            random(rules, 100, largest),
            POSITIVE);
    assertThat(found.verdict()).isEqualTo(verdict);
    assertThat(found.cases()).singleElement().hasToString(smallest);
    assertThat(found.shrinking()).isEqualTo(Shrinking.SMALLEST);
  }

  @Test
  void shrinksAnOverflowThatShowsOnlyWhenAllPilesCancel() throws IOException {
    long[] piles = random("nim", 1, 1L << 60).get(0).piles();
    piles[0] ^= position("nim", piles).grundy(Solvers.RULES) & 0xFFFFFFFFL;
    List<Case> cases = List.of(position("nim", piles));
    assertThat(
            shrink("solver.sh cases nim overflow", Solvers.protocol("cases"), cases, POSITIVE)
                .cases())
        .singleElement()
        .hasToString("nim [4294967296]");
  }

  @Test
  void keepsTwoCasesForATableThatIsNotReset() throws IOException {
    List<Case> cases = new ArrayList<>(random("subtraction:2,5,9", 20, 30));
    cases.addAll(random("subtraction:3,4,7,11", 20, 30));
    Counterexample found =
        shrink(
            "solver.sh cases-set subtraction stale-table",
            Solvers.protocol("cases-set"),
            cases,
            new Bounds(1, 30, 1, true, List.of(), List.of(), new SeenBoards(), Promises.NONE));
    assertThat(found.cases()).hasSize(2);
    assertThat(found.cases()).allMatch(each -> each.piles().length == 1);
    assertThat(found.cases()).allMatch(each -> ListedSet.of(each).length == 1);
    assertThat(found.failedIndex()).isEqualTo(1);
  }

  @Test
  void shrinksATakeThatIsNotInTheSet() throws IOException {
    List<Case> cases = List.of(position("subtraction:2,3", 53), position("subtraction:2,3", 54));
    Counterexample found = shrink("takes.sh take-four", JsonLines.USUAL, cases, POSITIVE);
    assertThat(found.verdict()).isEqualTo(Verdict.ILLEGAL);
    assertThat(found.cases()).singleElement().hasToString("subtraction:2,3 [4]");
  }

  @Test
  void staysWithinTheProblemsLimits() throws IOException {
    List<Case> cases = List.of(position("nim", 3, 80, 90, 100, 110));
    Bounds bounds =
        new Bounds(10, 110, 2, false, List.of(), List.of(), new SeenBoards(), Promises.NONE);
    assertThat(
            shrink("solver.sh lines nim inverted", Solvers.protocol("lines"), cases, bounds)
                .cases())
        .singleElement()
        .hasToString("nim [10, 10]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nim | lines | --piles=3..9 --require=distinct(pile);sorted(pile);pile != 2 | nim [1, 3, 4]
          nim | lines | --require=n > 1;pile > n | nim [3, 3]
          nim | lines | --board=99,99,99,99 | nim [1, 1, 1, 1]
          subtraction:4,6,9 | cases-set | --param=S=2..3 of 3..9 | subtraction:3,4 [1]
          """)
  void keepsEveryPromise(String rules, String layout, String options, String smallest)
      throws IOException {
    Stated problem = Stated.of(layout, options);
    Validator promises = new Validator(problem.constraints(), problem.protocol().capacity());
    Bounds bounds = new Bounds(1, 99, 1, true, List.of(), List.of(), new SeenBoards(), promises);
    List<Case> cases = List.of(position(rules, 13, 40, 71, 99));
    assertThat(shrink("solver.sh lines nim; exit 1", problem.protocol(), cases, bounds).cases())
        .singleElement()
        .hasToString(smallest);
  }

  @Test
  void aRowThatBreaksAPromiseIsShrunkWithinTheOthers() throws IOException {
    Stated problem = Stated.of("lines", "--size=1..5 --require=sorted(pile);n >= 2");
    Validator promises = new Validator(problem.constraints(), problem.protocol().capacity());
    Bounds bounds = new Bounds(1, 99, 1, true, List.of(), List.of(), new SeenBoards(), promises);
    List<Case> cases = List.of(position("nim", 99, 40, 71));
    assertThat(shrink("solver.sh lines nim inverted", problem.protocol(), cases, bounds).cases())
        .singleElement()
        .hasToString("nim [1, 1]");
  }

  private static Counterexample shrink(
      String solver, Protocol layout, List<Case> cases, Bounds bounds) throws IOException {
    try (SolverRunner runner = Solvers.runner(script(solver), layout)) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(1), 0);
      checker.check(cases, false);
      return new Shrinker(runner, checker.counterexamples().get(0)).shrink(Solvers.RULES, bounds);
    }
  }
}
