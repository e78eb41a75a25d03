package dev.nimsum.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A run of {@code label} to one file of JSON Lines, with its rows and rejects read back. */
record Labeled(Cli.Result result, List<JsonNode> rows, List<JsonNode> rejects) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The output goes to a new folder inside {@code scratch}. */
  static Labeled run(Path scratch, int exit, Object input, Object... options) throws IOException {
    Path output = Files.createTempDirectory(scratch, "run").resolve("out.jsonl");
    List<Object> arguments =
        new ArrayList<>(List.of("label", "--input", input, "--output", output));
    arguments.addAll(List.of(options));
    Cli.Result result = Cli.run(arguments.toArray()).exits(exit);
    return new Labeled(result, lines(output), lines(Path.of(output + ".rejects.jsonl")));
  }

  static List<JsonNode> lines(Path file) throws IOException {
    List<JsonNode> lines = new ArrayList<>();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      lines.add(JSON.readTree(line));
    }
    return lines;
  }

  /** Each row as its id, winner and Grundy value. */
  List<String> labels() {
    return rows.stream()
        .map(
            row ->
                String.join(
                    " ",
                    row.path(row.has("ID") ? "ID" : "id").asText(),
                    row.get("winner").asText(),
                    row.get("grundy").asText()))
        .toList();
  }

  /** Each reject as its position, reason and message. */
  List<String> faults() {
    return rejects.stream()
        .map(
            reject ->
                String.join(
                    ": ",
                    reject.get("position").asText(),
                    reject.get("reason").asText(),
                    reject.get("message").asText()))
        .toList();
  }
}
