package dev.nimsum.job.verify.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class SlowdownTest extends VerifyFixture {
  /** It spins until the kernel says that it has had so many milliseconds, whatever the load. */
  private static final String SOLVER =
      """
      nanos=0
      while [ $nanos -lt ${1}000000 ]; do read -r nanos rest </proc/self/schedstat; done
      echo first; echo second
      """;

  @Test
  @EnabledOnOs(OS.LINUX)
  void aRollingBaselineFailsASlowerSolverAndKeepsTheOldTime() throws Exception {
    Path rows = file("rows.csv", "variant,piles\nnim,1 2\nnim,3 3\nnim,-1\n");
    assertThat(timed(rows, 1).exits(0).out()).contains("the baseline has no time for it");
    String first = Files.readString(out().resolve("_baseline.json"));

    assertThat(timed(rows, 200).exits(1).out())
        .contains("FAILED: all 2 answers correct, but slower than in the baseline", "least of 3");
    assertThat(counts()).isEqualTo("read 3, checked 2, wrong 0, rejected 1, skipped 0");
    assertThat(summary().at("/solvers/0/speed/result").asText()).isEqualTo("slower");
    assertThat(junit().getAttribute("failures")).isEqualTo("1");
    assertThat(out().resolve("report.html")).content().contains("too slow: 0.2");
    assertThat(out().resolve("_baseline.json")).hasContent(first);

    assertThat(timed(file("other.csv", "variant,piles\nnim,1 3\nnim,3 3\n"), 1).exits(2).err())
        .contains("--max-slowdown cannot compare", "other rows");
  }

  private Cli.Result timed(Path rows, int millis) throws Exception {
    return verify(
        rows,
        "--protocol=cases",
        "--solver=sh '%s' %d".formatted(file("solver.sh", SOLVER), millis),
        "--max-rejects=1",
        "--baseline=" + out(),
        "--max-slowdown=1.5");
  }
}
