package dev.nimsum.judge;

import static dev.nimsum.judge.Solvers.position;
import static dev.nimsum.judge.Solvers.random;
import static dev.nimsum.judge.Solvers.runner;
import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.protocol.catalog.Protocols;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.spi.Solver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class BatchCheckerTest {
  private static final Case SEVEN = position("nim", 2, 7);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "single, nim, nim",
    "single-set, subtraction, 'subtraction:2,5'",
    "cases, misere-nim, misere-nim",
    "cases-set, subtraction, 'subtraction:1..3,7'",
    "lines, staircase, staircase"
  })
  void passesACorrectSolver(String protocol, String game, String rules) throws IOException {
    String solver = script("solver.sh " + protocol + " " + game);
    try (SolverRunner runner = runner(solver, Solvers.protocol(protocol))) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(0), 7);
      List<Case> cases = random(rules, 35, 9);
      for (int from = 0; from < cases.size(); from += checker.batchSize()) {
        assertThat(checker.check(cases.subList(from, from + checker.batchSize()), true))
            .allMatch(judgement -> judgement.verdict() == null);
      }
      assertThat(checker.timings().cases()).isEqualTo(35);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "crash, CRASH",
    "flood, OUTPUT_LIMIT",
    "silent, TOO_FEW_ANSWERS",
    "garbage, MALFORMED_OUTPUT"
  })
  void blamesOnlyTheCasesAtFault(String fault, Verdict verdict) throws IOException {
    List<Case> cases = new ArrayList<>(random("nim", 20, 6));
    cases.set(3, SEVEN);
    cases.set(17, SEVEN);
    assertThat(failures(program(script("solver.sh cases nim " + fault), 30, 0), cases))
        .isEqualTo(Map.of(3, verdict, 17, verdict));
  }

  @Test
  void findsTheCaseThatHangs() throws IOException {
    List<Case> cases = List.of(position("nim", 1), SEVEN);
    assertThat(failures(program(script("solver.sh cases nim hang"), 1, 0), cases))
        .isEqualTo(Map.of(1, Verdict.TIME_LIMIT));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void stopsASolverThatHoardsMemory() throws IOException {
    assertThat(failures(program(script("solver.sh cases nim hoard"), 60, 20), List.of(SEVEN)))
        .isEqualTo(Map.of(0, Verdict.MEMORY_LIMIT));
  }

  @Test
  void keepsTogetherTheCasesThatCrashOnlyTogether() throws IOException {
    List<Case> cases = new ArrayList<>(random("nim", 20, 6));
    cases.set(3, position("nim", 7));
    cases.set(17, position("nim", 7));
    assertThat(failures(program(script("solver.sh cases nim second-crash"), 30, 0), cases))
        .isEqualTo(Map.of(3, Verdict.CRASH, 17, Verdict.CRASH));
  }

  @Test
  void leavesTheRestUnjudgedOnceTheBudgetIsSpent() throws IOException {
    try (SolverRunner runner = runner("exit 1", Solvers.protocol("cases"))) {
      Judgement[] judgements =
          new BatchChecker(runner, new FailureBudget(3), 0).check(random("nim", 100_000, 9), false);
      assertThat(Arrays.stream(judgements).filter(judgement -> judgement != null)).hasSize(3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"./no-such-solver", "sh no-such-script.sh", "/dev/null"})
  void refusesASolverThatCannotStart(String command) {
    assertThatThrownBy(() -> failures(program(command, 30, 0), List.of(SEVEN)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("cannot start");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void leavesNoChildBehindEvenInAnotherSession() throws IOException {
    Path pids = folder.resolve("pids");
    String note = "echo $! >> " + Program.quote(pids.toString());
    String solver = "sleep 1000 & %s; (setsid sleep 1000 & %s); echo Yes".formatted(note, note);
    assertThat(failures(program(solver, 30, 0), List.of(SEVEN))).isEmpty();
    assertThat(Files.readAllLines(pids)).hasSize(2).noneMatch(BatchCheckerTest::isRunning);
  }

  @Test
  void keepsAJsonSolverUpBetweenBatches() throws IOException {
    Path starts = folder.resolve("starts");
    String solver = "echo >> " + Program.quote(starts.toString()) + "; " + script("takes.sh");
    try (SolverRunner runner = runner(solver, JsonLines.USUAL)) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(0), 1);
      for (int pile = 0; pile < 10; pile++) {
        assertThat(checker.check(List.of(position("subtraction:2,3", pile)), pile < 9))
            .allMatch(judgement -> judgement.verdict() == null && judgement.move() != null);
      }
    }
    assertThat(Files.readAllLines(starts)).hasSize(1);
  }

  @Test
  void endsTheInputOfAJsonSolverThatAnswersOnlyThen() throws IOException {
    String solver = "input=$(cat); echo \"$input\" | " + script("takes.sh");
    Program program = new Program(solver, false, JsonLines.USUAL, Duration.ofSeconds(3), 0);
    try (SolverRunner runner = runner(program)) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(0), 1);
      assertThat(checker.check(List.of(position("subtraction:2,3", 4)), true))
          .allMatch(judgement -> judgement.verdict() == null);
    }
  }

  @Test
  void readsPhrasesALineEach() throws IOException {
    WinnerWords words = WinnerWords.of("First win,Second win");
    String solver = "printf 'First win\\r\\nFirst win\\n'";
    Program program =
        new Program(
            solver,
            false,
            Protocols.named("cases", new AnswerFormat(words, null, null, null, null)),
            Duration.ofSeconds(30),
            0);
    assertThat(failures(program, List.of(SEVEN, position("nim", 3, 3))))
        .isEqualTo(Map.of(1, Verdict.WRONG_ANSWER));
  }

  /** Talks on stdout, throws for a pile of 5, and quits its JVM for a pile of 6. */
  public static final class Unruly implements Solver {
    @Override
    public boolean firstWins(String variant, String params, long[] piles) {
      System.out.println("thinking");
      if (piles[0] == 6) {
        System.exit(0);
      }
      return 10 / (piles[0] - 5) != 0;
    }
  }

  @Test
  void containsAClassThatThrowsOrExits() throws IOException {
    Program program =
        new Program(Unruly.class.getName(), true, JsonLines.USUAL, Duration.ofMinutes(1), 0);
    List<Case> cases = List.of(position("nim", 1), position("nim", 5), position("nim", 6));
    assertThat(failures(program, cases))
        .isEqualTo(Map.of(1, Verdict.CRASH, 2, Verdict.TOO_FEW_ANSWERS));
  }

  /** A killed process lingers, with no command line, until someone collects its exit code. */
  static boolean isRunning(String pid) {
    try {
      return Files.readAllBytes(Path.of("/proc", pid, "cmdline")).length > 0;
    } catch (IOException gone) {
      return false;
    }
  }

  private static Program program(String command, int seconds, long mebibytes) {
    Duration limit = Duration.ofSeconds(seconds);
    return new Program(command, false, Solvers.protocol("cases"), limit, mebibytes);
  }

  private static Map<Integer, Verdict> failures(Program program, List<Case> cases)
      throws IOException {
    try (SolverRunner runner = runner(program)) {
      Judgement[] judgements =
          new BatchChecker(runner, new FailureBudget(0), 0).check(cases, false);
      Map<Integer, Verdict> failures = new TreeMap<>();
      for (int i = 0; i < judgements.length; i++) {
        if (judgements[i].verdict() != null) {
          failures.put(i, judgements[i].verdict());
        }
      }
      return failures;
    }
  }
}
