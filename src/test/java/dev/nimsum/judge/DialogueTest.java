package dev.nimsum.judge;

import static dev.nimsum.judge.Solvers.position;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.SolverRun;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SuppliedTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialogueTest {
  private static final Duration AMPLE = Duration.ofSeconds(30);
  private static final Case LONG_GAME = position("nim", 900, 900, 70, 70);

  private static Protocol played(String name) {
    return Solvers.protocol(name).playedWith(new MoveFormat(MoveFormat.USUAL));
  }

  private static SolverRunner player(String layout, String fault) throws IOException {
    return Solvers.runner(Solvers.script("player.sh " + layout + " " + fault), played(layout));
  }

  @ParameterizedTest
  @CsvSource({"nim, none", "misere-nim, misere"})
  void aRightSolverWinsEveryGameOfAnInput(String rules, String style) throws IOException {
    List<Case> cases = new ArrayList<>(Solvers.random(rules, 20, 3));
    cases.addAll(List.of(position(rules), position(rules, 0), position(rules, 1, 1)));
    cases.addAll(Solvers.random(rules, 10, 1L << 60));
    try (SolverRunner runner = player("cases", style)) {
      SolverRun run = runner.runNext(cases, true);
      assertThat(run.fault()).as(run.detail()).isNull();
      assertThat(run.judgements()).hasSameSizeAs(cases).allMatch(each -> each.verdict() == null);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "blunder, BLUNDER, loses a won game",
    "illegal, ILLEGAL, is against the rules",
    "chatter hello, MALFORMED_OUTPUT, does not have the format",
    "quit, TOO_FEW_ANSWERS, 'waited for move 1 of the solver, but it exited'",
    "crash, CRASH, exit code 3; stderr: broken",
    "hang, TIME_LIMIT, must be ended and flushed",
    "flood, OUTPUT_LIMIT, printed megabytes",
    "talk, TOO_MANY_ANSWERS, follows the end of the game",
  })
  void eachFaultHasItsVerdictAndATranscript(String fault, Verdict verdict, String detail)
      throws IOException {
    try (SolverRunner runner = player("single", fault)) {
      Duration limit = verdict == Verdict.TIME_LIMIT ? Duration.ofMillis(500) : AMPLE;
      SolverRun run = runner.runAfresh(List.of(LONG_GAME), limit);
      assertThat(run.shows(verdict)).as(run.toString()).isTrue();
      assertThat(run.fault() != null ? run.detail() : run.judgements().get(0).detail())
          .contains(detail);
      assertThat(run.output()).startsWith("nimsum: 4\nnimsum: 900 900 70 70");
    }
  }

  @Test
  void aLostGameDoesNotFailTheOthersOfItsInput() throws IOException {
    Case small = position("nim", 1, 2, 3);
    try (SolverRunner runner = player("cases", "blunder")) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(0), 0);
      assertThat(checker.check(List.of(small, LONG_GAME, small, small), false))
          .extracting(Judgement::verdict)
          .containsExactly(null, Verdict.BLUNDER, null, null);
    }
  }

  @Test
  void aSuppliedTestArrivesOneCaseAtATime() throws IOException {
    Protocol protocol = played("cases");
    byte[] text = "2\r\n2\r\n1  1 \r\n\r\n1\r\n3".getBytes(UTF_8);
    SuppliedTest test = SuppliedTest.read(protocol, "1.in", text);
    test.graded().set(0, 2);
    assertThat(test.asInput(List.of(position("nim", 1, 1), position("nim", 3))).pieces(protocol))
        .containsExactly("2\r\n2\r\n1  1 \r\n", "\r\n1\r\n3\n", "");
  }

  @Test
  void casesOfATestThatHaveNoAnswerAreNotPlayed() throws IOException {
    SuppliedTest test =
        SuppliedTest.read(played("cases"), "1.in", "2\n1\n7\n2\n4 4\n".getBytes(UTF_8));
    test.graded().set(1);
    try (SolverRunner runner = player("cases", "none")) {
      assertThat(runner.runWhole(test, List.of(position("nim", 4, 4))).judgements())
          .singleElement()
          .matches(judgement -> judgement.verdict() == null);
    }
  }

  @Test
  void aBlankLineIsAMoveOnlyIfItEmptiesThePosition() throws IOException {
    Protocol protocol = Solvers.protocol("single").playedWith(new MoveFormat("{after}"));
    try (SolverRunner runner = Solvers.runner("printf '\\nfirst\\n\\n\\n'", protocol)) {
      assertThat(runner.runAfresh(List.of(position("nim", 3)), AMPLE).judgements())
          .singleElement()
          .matches(judgement -> judgement.verdict() == null);
      assertThat(runner.runAfresh(List.of(position("nim", 3, 1)), AMPLE).fault())
          .isEqualTo(Verdict.TOO_FEW_ANSWERS);
    }
  }
}
