package dev.nimsum.job.verify.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Right answers are only counted, and no other may slip through with them. */
class ClaimedAnswersTest {
  @TempDir Path folder;

  /** In misère Nim a single pile is won unless it is 1, and has no Grundy value. */
  private static final String ROWS =
      """
      SELECT i AS id, variant, [pile] AS piles, i %% 4 AS kind,
        [truth, truth, truth, 'first', 'SECOND', 'fxrst', '', NULL][1 + (hash(i, 1) %% 8)::INT] AS winner,
        [pile, pile, pile, pile + 1, 0, 1, -pile, NULL][1 + (hash(i, 2) %% 8)::INT]::%s AS grundy, truth
      FROM (
        SELECT *, if(pile = if(variant = 'nim', 0, 1), 'second', 'first') AS truth
        FROM (SELECT i, if(i %% 5 = 0, 'misere-nim', 'nim') AS variant, [0, 1, 2, i][1 + (hash(i) %% 4)::INT] AS pile FROM range(9000) r(i)))
      """;

  @ParameterizedTest
  @CsvSource({
    "BIGINT, true, true, false",
    "BIGINT, true, true, true",
    "INTEGER, false, true, true",
    "VARCHAR, true, true, true",
    "BIGINT, true, false, false"
  })
  void justTheRightOnesPass(String type, boolean hasWinner, boolean hasGrundy, boolean isJoined)
      throws IOException {
    Path input = Duck.write(folder.resolve("in.parquet"), ROWS.formatted(type));
    List<Object> command = new ArrayList<>(List.of("verify", "--input", input, "--group-by=kind"));
    command.addAll(hasWinner ? List.of("--winner-column=winner") : List.of());
    command.addAll(hasGrundy ? List.of("--grundy-column=grundy") : List.of());
    command.addAll(isJoined ? List.of("--answers", input, "--id-column=id") : List.of());
    Path counted = run(command, "counted");
    command.add("--all-rows");
    Path judged = run(command, "judged");

    String wrongWinner = hasWinner ? "lower(winner) IS DISTINCT FROM truth" : "false";
    String wrongGrundy =
        hasGrundy ? "variant = 'nim' AND grundy::BIGINT IS DISTINCT FROM piles[1]" : "false";
    assertThat(
            Duck.difference(
                "SELECT id FROM %s WHERE %s OR %s"
                    .formatted(Duck.scan(input), wrongWinner, wrongGrundy),
                "SELECT id FROM " + Duck.scan(counted.resolve("mismatches"))))
        .isEmpty();
    assertThat(scores(counted)).isEqualTo(scores(judged));
  }

  private Path run(List<Object> command, String name) {
    Path output = folder.resolve(name);
    List<Object> arguments = new ArrayList<>(command);
    arguments.addAll(List.of("--output", output, "--summary", output + ".json"));
    Cli.run(arguments.toArray()).exits(1);
    return output;
  }

  /** The counts in the summary, and the charts of the report. */
  private static List<String> scores(Path output) throws IOException {
    String summary = Files.readString(Path.of(output + ".json"));
    String report = Files.readString(output.resolve("report.html"));
    return List.of(
        summary.substring(summary.indexOf("\"rows_read\""), summary.indexOf("\"other_groups\"")),
        report.substring(report.indexOf("<svg"), report.lastIndexOf("</svg>")));
  }
}
