package dev.nimsum.job.label;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.theory.Ballast;
import dev.nimsum.theory.TableMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that go round ten times as many large tables as fit. */
class InterleavedSetsTest {
  private static final int SETS = 40;
  private static final int ROWS = 25 * SETS;

  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeRows() throws IOException {
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                row ->
                    "%d,subtraction:3 %d 100000,%s\n"
                        .formatted(
                            row % 7, 700 + row % SETS * 2, row % 97 == 96 ? "x" : 200_000 - row))
            .collect(Collectors.joining("", "game,variant,piles\n", ""));
    input = Files.writeString(folder.resolve("in.csv"), rows);
  }

  private static String withLittleRoom(Supplier<Cli.Result> job) {
    try (Ballast unused = new Ballast(200_000)) {
      long before = TableMemory.MAIN.admitted();
      String out = job.get().out();
      // Once for the survey and once for the job, and a few before the memory is full.
      assertThat(TableMemory.MAIN.admitted() - before).isBetween((long) SETS, 3L * SETS);
      return out;
    }
  }

  @Test
  void labelBuildsNoTableForEachRow() {
    Supplier<Cli.Result> label =
        () ->
            Cli.run("label", "--input", input, "--moves=all", "--output=-", "--max-rejects=10")
                .exits(0);
    assertThat(withLittleRoom(label)).hasLineCount(1 + ROWS - 10).isEqualTo(label.get().out());
  }

  @Test
  void sumsBuildNoTableForEachRow() throws IOException {
    Files.write(
        input, Files.readAllLines(input).stream().filter(row -> !row.endsWith("x")).toList());
    Supplier<Cli.Result> sum =
        () -> Cli.run("label", "--input", input, "--sum-by=game", "--output=-").exits(0);
    assertThat(withLittleRoom(sum).lines()).hasSize(8).hasSameElementsAs(sum.get().lines());
  }

  @Test
  void verifyBuildsNoTableForEachRow() {
    Path labels = folder.resolve("labels.csv");
    Cli.run("label", "--input", input, "--output", labels, "--max-rejects=10").exits(0);
    Path output = folder.resolve("out");
    assertThat(
            withLittleRoom(
                () ->
                    Cli.run(
                            "verify",
                            "--input",
                            labels,
                            "--grundy-column=grundy",
                            "--output",
                            output)
                        .exits(0)))
        .contains("all 990 answers correct");
  }
}
