package dev.nimsum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.Gallery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a real process shows of rule files. */
class RuleFileIT {
  @TempDir Path folder;

  private ProcessBuilder solve(String rules, String... piles) throws IOException {
    ProcessBuilder solve =
        new ProcessBuilder(
            "jobs/nimsum",
            "solve",
            "--game=mine=" + Files.writeString(folder.resolve("my.rules"), rules),
            "mine");
    solve.command().addAll(List.of(piles));
    return solve.redirectErrorStream(true);
  }

  private String label(String rules) throws Exception {
    ProcessBuilder label =
        new ProcessBuilder(
            "jobs/nimsum",
            "label",
            "--game=mine=" + Files.writeString(folder.resolve("my.rules"), rules),
            "--variant=mine",
            "--input=" + Files.writeString(folder.resolve("in.csv"), "piles\n3\n"),
            "--output=-");
    label.environment().put("SPARK_DRIVER_MEMORY", "600m");
    Process process = label.redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isEqualTo(2);
    return said;
  }

  @Test
  @Timeout(300)
  void aRuleThatNeverReturnsEndsTheJob() throws Exception {
    assertThat(label("void part(long n) {\n  while (n == 3) {}\n}"))
        .contains("my.rules, line 2", "position [3]: no return after 4,294,967,296 steps");
  }

  @Test
  @Timeout(300)
  @EnabledIfSystemProperty(named = "formulas", matches = "all")
  void aRuleThatSleepsIsWarnedOfAndThenEndsTheJob() throws Exception {
    assertThat(
            label(
                "void part(long n) {\n  while (n == 3) try { Thread.sleep(99999); } catch (Exception e) {}\n}"))
        .containsPattern("nimsum: warning: .*my.rules, line 2: .* on \\[3]: no return for 5 s")
        .containsPattern("my.rules, line 2: .* position \\[3]: it has slept");
  }

  @Test
  @Timeout(300)
  void aRuleThatTakesAllMemoryIsBlamedForIt() throws Exception {
    assertThat(
            label(
                "static List<long[]> all = new LinkedList<>();\nvoid part(long n) {\n  while (n == 3) all.add(new long[999]);\n}"))
        .contains("my.rules, line 3", "position [3]: memory ran out");
  }

  @Test
  @Timeout(120)
  void anAnswerDoesNotWaitForTheRequestsBehindIt() throws Exception {
    Path gate = folder.resolve("gate");
    Process process =
        solve(
                """
                void part(long a, long b) {
                  while (a == 2 && !new java.io.File("%s").exists()) Thread.yield();
                }
                """
                    .formatted(gate),
                "--protocol=jsonl")
            .start();
    try (var requests = process.outputWriter(UTF_8)) {
      requests.write("{\"piles\": [1, 1]}\n{\"piles\": [2, 2]}\n");
    }
    try {
      assertThat(process.inputReader().readLine()).contains("second");
      Files.createFile(gate);
      assertThat(process.waitFor()).isZero();
    } finally {
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--limit-modules=java.se, 1, Install a JDK",
    "-Xmx1g, 100000, 'more than 4,194,304 positions'"
  })
  void whatItCannotDoIsSaid(String option, String size, String message) throws Exception {
    ProcessBuilder solve =
        solve(
            "long t = 1;"
                + Files.readString(Gallery.path("t-wythoff")).replace("long t = params[0];", ""),
            size,
            size);
    solve.environment().put("JDK_JAVA_OPTIONS", option);
    Process process = solve.start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .contains(message)
        .doesNotContain("\tat ");
    assertThat(process.waitFor()).isEqualTo(2);
  }
}
