package dev.nimsum.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No row is lost or changed on the way to any kind of output, and back from it. */
class RoundTripTest {
  private static final int ROWS = 1500;
  private static final String[] NOTES = {
    null, "", " é ", "a,b", "\"q\"", "x\r\n7,nim,1\n", "\\", "NULL", "long ".repeat(1500)
  };

  @TempDir static Path folder;

  private static Path input;
  private static final List<String> labels = new ArrayList<>();
  private static final List<String> notes = new ArrayList<>();
  private static final List<String> badLines = new ArrayList<>();

  /** Large enough to be cut into several splits, with line breaks inside its cells. */
  @BeforeAll
  static void writeInput() throws IOException {
    Random random = new Random(5);
    StringBuilder csv = new StringBuilder("id,variant,piles,note\n");
    long line = 2;
    for (int id = 0; id < ROWS; id++) {
      long a = random.nextLong() >>> (1 + random.nextInt(63));
      long b = random.nextBoolean() ? a : random.nextInt(1000);
      String note = NOTES[random.nextInt(NOTES.length)];
      int kind = random.nextInt(10);
      String position =
          switch (kind) {
            case 0 -> "nim," + a + " -1";
            case 1 -> "nim,[]";
            case 2, 3 -> "Staircase,\"[" + a + ", " + b + "]\"";
            case 4, 5 -> "\"subtraction:1,2,3\"," + a + ";" + b;
            default -> "nim," + a + " " + b;
          };
      long grundy = kind == 1 ? 0 : kind < 4 ? a : kind < 6 ? (a % 4) ^ (b % 4) : a ^ b;
      String cell = note == null ? "" : '"' + note.replace("\"", "\"\"") + '"';
      csv.append(id + "," + position + "," + cell + "\n");
      if (kind == 0) {
        badLines.add("line " + line);
      } else {
        labels.add(id + (grundy == 0 ? " second " : " first ") + grundy);
        notes.add(note);
      }
      line += cell.split("\n", -1).length;
    }
    input = Files.writeString(folder.resolve("in.csv"), csv);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "one.csv",
        "one.jsonl",
        "one.parquet",
        "sheet.csv --spreadsheet",
        "parquet",
        "csv --format=csv",
        "jsonl --format=jsonl --compression=gzip"
      })
  void everyRowIsAccountedForAndReadsBack(String target) throws IOException {
    List<String> words = List.of(target.split(" "));
    Path output = folder.resolve(words.get(0));
    List<Object> arguments =
        new ArrayList<>(List.of("label", "--input", input, "--moves=all", "--output", output));
    arguments.addAll(words.subList(1, words.size()));
    Cli.run(arguments.toArray()).exits(3);

    assertThat(rejects(output).stream().map(reject -> reject.get("position").asText()))
        .containsExactlyInAnyOrderElementsOf(badLines);
    Labeled again = Labeled.run(folder, 0, output);
    again.rows().sort(Comparator.comparing(row -> row.get("id").asInt()));
    assertThat(again.labels()).isEqualTo(labels).hasSize(ROWS - badLines.size());
    assertThat(again.rows().stream().map(row -> row.get("note").textValue()).toList())
        .isEqualTo(notes);
    assertThat(again.rows())
        .allMatch(row -> row.get("input_winner").equals(row.get("winner")))
        .allMatch(
            row -> Objects.equals(row.get("input_grundy").asText(), row.get("grundy").asText()));
  }

  private static List<JsonNode> rejects(Path output) throws IOException {
    if (!Files.isDirectory(output)) {
      return Labeled.lines(Path.of(output + ".rejects.jsonl"));
    }
    List<JsonNode> rejects = new ArrayList<>();
    try (Stream<Path> files = Files.list(output.resolve("_rejects"))) {
      for (Path file : files.toList()) {
        rejects.addAll(Labeled.lines(file));
      }
    }
    return rejects;
  }
}
