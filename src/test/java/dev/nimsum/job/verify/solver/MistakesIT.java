package dev.nimsum.job.verify.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The example problems' solvers pass {@code --thorough}, and fail it with any one usual mistake.
 */
@EnabledIfSystemProperty(
    named = "seeds",
    matches = "\\d+",
    disabledReason = "needs g++, and takes minutes")
class MistakesIT {
  private static final Path PROBLEMS = Path.of("jobs/examples/problems");

  @TempDir Path folder;

  static Stream<String> problems() {
    return Stream.of(PROBLEMS.toFile().list());
  }

  static Stream<String> mistakes() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/mistakes.txt")).stream()
        .filter(line -> !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource("problems")
  void aRightSolverPasses(String problem) throws Exception {
    compile(Files.readString(PROBLEMS.resolve(problem + "/solver.cpp")));
    for (int seed = 1; seed <= Integer.getInteger("seeds"); seed++) {
      verify(problem, seed).exits(0);
    }
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void aMistakeIsCaughtAndShrunk(String line) throws Exception {
    String[] cells = line.split(" ~ ", -1);
    String source = Files.readString(PROBLEMS.resolve(cells[0] + "/solver.cpp"));
    assertThat(source).containsOnlyOnce(cells[2]);
    compile(source.replace(cells[2], cells[3]));
    for (int seed = 1; seed <= Integer.getInteger("seeds"); seed++) {
      verify(cells[0], seed).exits(1);
      if (!cells[1].startsWith("*")) {
        assertThat(Files.readString(folder.resolve("out/counterexample.in")).split("\\s+", -1))
            .as("seed " + seed)
            .hasSizeLessThan(20);
      }
    }
  }

  private void compile(String source) throws Exception {
    Path file = Files.writeString(folder.resolve("solver.cpp"), source);
    assertThat(
            new ProcessBuilder("g++", "-w", "-O1", "-o", folder + "/solver", file.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();
  }

  private Cli.Result verify(String problem, int seed) {
    return Cli.run(
        "verify",
        "--config",
        PROBLEMS.resolve(problem + "/problem.properties"),
        "--thorough",
        "--rows=10000",
        "--seed",
        seed,
        "--max-failures=20",
        "--solver",
        folder.resolve("solver"),
        "--output",
        folder.resolve("out"),
        "--overwrite");
  }
}
