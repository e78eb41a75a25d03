package dev.nimsum.judge.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.FailureBudget;
import dev.nimsum.judge.Solvers;
import dev.nimsum.protocol.Case;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The solvers here spin until the kernel says that they have had their time, whatever the load. */
@Timeout(120)
class CpuTimeTest {
  private static final String SPIN =
      """
      used() { read -r nanos rest </proc/self/schedstat; }
      spin() { used; end=$((nanos + $1 * 1000000)); while [ $nanos -lt $end ]; do used; done; }
      """;
  private static final List<Case> WON = List.of(Solvers.position("nim", 1));

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "spin 100; sleep 0.3",
        "(spin 50); (spin 50) | cat",
        "spin 100; kill -SEGV $$",
        "trap '' TERM; spin 100; kill 0",
        "{ (spin 100; echo; exec sleep 60) & } | read -r spun",
        "spin 100; exec yes",
        "(spin 50); (spin 50; exec yes); true"
      })
  void countsAllProcessesHoweverTheyEnd(String solver) throws IOException {
    try (SolverRunner runner = Solvers.runner(SPIN + solver, Solvers.protocol("cases"))) {
      runner.runNext(WON, false);
      // A child of a killed solver is known only to two ticks of 10 ms.
      assertThat(runner.clock().cpuNanos() / 1e9).isBetween(0.08, 0.19);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void addsUpRunsThatAreShorterThanATick() throws IOException {
    assertThat(cpuSeconds("spin 1; echo first", "cases", WON, 20)).isBetween(0.02, 0.4);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void countsASolverThatStaysUpOnce() throws IOException {
    String solver = "while read -r line; do spin 30; echo '{\"winner\":\"first\"}'; done";
    assertThat(cpuSeconds(solver, "jsonl", WON, 4)).isBetween(0.12, 0.2);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void leavesOutTheRunsThatNarrowAFailure() throws IOException {
    List<Case> two = List.of(WON.get(0), Solvers.position("nim", 2));
    assertThat(cpuSeconds("spin 100; exit 3", "cases", two, 1)).isBetween(0.09, 0.19);
  }

  @ParameterizedTest
  @CsvSource({
    "kill -SEGV $$, exit code 139 (segmentation fault)",
    "kill -TERM $$, exit code 143",
    "kill 0, exit code 143",
    "/bin/sh -c 'kill -ILL $$', exit code 132 (illegal instruction)",
    "exit 7, exit code 7"
  })
  @EnabledOnOs(OS.LINUX)
  void addsNothingToWhatASolverSays(String solver, String detail) throws IOException {
    try (SolverRunner runner = Solvers.runner(solver, Solvers.protocol("cases"))) {
      assertThat(runner.runAfresh(WON, Duration.ofSeconds(30)).detail()).isEqualTo(detail);
    }
  }

  @Test
  void readsTheTimesOfShellsAndPs() {
    assertThat(CpuTime.ofChildren("0m9.000s 0m9.000s\n1m2,500s 0m0.003000s\n"))
        .isEqualTo(62_503_000_000L);
    assertThat(CpuTime.sum("  0:00.03\n 61:01.00\n")).isEqualTo(3_661_030_000_000L);
    assertThat(CpuTime.ofProcess("7 (a) 1 b) S 1 7 7 0 -1 0 9 9 9 9 1 2 3 4 20 0", ""))
        .isEqualTo(100_000_000);
  }

  private static double cpuSeconds(String solver, String protocol, List<Case> batch, int batches)
      throws IOException {
    try (SolverRunner runner = Solvers.runner(SPIN + solver, Solvers.protocol(protocol))) {
      BatchChecker checker = new BatchChecker(runner, new FailureBudget(0), 0);
      for (int i = 0; i < batches; i++) {
        checker.check(batch, true);
      }
      double seconds = checker.timings().cpuSeconds();
      assertThat(checker.timings().cpuSeconds()).isCloseTo(seconds, within(0.01));
      return seconds;
    }
  }
}
