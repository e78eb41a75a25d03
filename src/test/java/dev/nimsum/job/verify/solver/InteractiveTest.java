package dev.nimsum.job.verify.solver;

import static dev.nimsum.judge.Solvers.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.verify.VerifyFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InteractiveTest extends VerifyFixture {
  @Test
  void reportsTheShrunkGameWithNoSecret() throws IOException {
    file("tests/1.in", "2\n3\n1 2 3\n4\n900 900 70 70\n");
    String solver = script("player.sh cases chatter hunter2");
    String shown =
        verify(
                folder.resolve("tests"),
                "--variant=nim",
                "--protocol=cases",
                "--interactive",
                "--solver",
                solver)
            .exits(1)
            .out();
    assertThat(rows("mismatches", "case", "verdict")).containsExactly("2|malformed_output");
    assertThat(shown)
        .contains("nimsum: 1\n", "solver: hunter2", "repeat    nimsum verify")
        .contains("--interactive '--move-format={move_pile} {move_take}'")
        .doesNotContain("900");
    assertThat(out().resolve("report.html")).content().contains("solver: ***");
    try (Stream<Path> files = Files.walk(out())) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("hunter2"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--interactive --solver-class=Any, cannot play",
    "--interactive --winner-column=guess, goes with --solver",
    "--interactive --solver=true --protocol=jsonl, has no lines for moves",
    "--interactive --solver=true --protocol=single --answer-format={grundy}, just the winner",
    "--move-format={after} --solver=true --protocol=single, goes with --interactive",
  })
  void refusesWhatCannotPlay(String options, String message) throws IOException {
    Path input = file("in.csv", "variant,piles\nnim,1\n");
    assertThat(verify(input, (Object[]) options.split(" ", -1)).exits(2).err()).contains(message);
  }
}
