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

  @Test
  @Timeout(120)
  void aRuleThatNeverReturnsIsNamed() throws Exception {
    Process process = solve("void part(long n) { while (n == 3) {} }", "3").start();
    try {
      assertThat(
              process
                  .inputReader()
                  .lines()
                  .filter(line -> line.contains("warning"))
                  .findFirst()
                  .orElseThrow())
          .startsWith("nimsum: warning: ")
          .contains("my.rules", "on [3]: no return");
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
