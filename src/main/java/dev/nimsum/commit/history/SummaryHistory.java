package dev.nimsum.commit.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Piece;
import dev.nimsum.read.Selection;
import dev.nimsum.storage.PartitionFolder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * The history of a result that has none but its summaries. They give each input path with the
 * number of its files, their bytes and their latest time, which is enough to know those files
 * again. The first release's summaries give nothing.
 */
public final class SummaryHistory {
  private SummaryHistory() {}

  /** From the summary of each run by its tag, the oldest first. */
  public static History of(Map<String, JsonNode> summaries) throws IOException {
    History history = History.of(List.of());
    for (Map.Entry<String, JsonNode> run : summaries.entrySet()) {
      JsonNode summary = run.getValue();
      if (summary.path("rows_labeled").asLong() == 0) {
        continue;
      }
      Set<Map<String, String>> partitions = new HashSet<>();
      summary
          .path("partitions")
          .fieldNames()
          .forEachRemaining(path -> partitions.add(PartitionFolder.valuesIn(path)));
      if (partitions.isEmpty()) {
        partitions.add(Map.of());
      }
      if (option(summary, Setting.MODE).stream()
          .anyMatch(mode -> mode.matches("(?i).*partitions"))) {
        history = history.without(Scope.ofPartitions(partitions));
      }
      Set<String> variants = new HashSet<>();
      summary.path("variants").fieldNames().forEachRemaining(variants::add);
      history =
          history.plus(
              new Load(
                  run.getKey(),
                  summary.path("exit_code").asInt(),
                  false,
                  null,
                  new Recipe(
                      option(summary, Setting.VARIANT).stream().findFirst().orElse(null),
                      null,
                      null,
                      null),
                  Selection.parse(option(summary, Setting.WHERE)),
                  variants,
                  partitions,
                  inputs(summary),
                  RejectIds.NONE));
    }
    return history;
  }

  /** Names the files of each path whose number and bytes are still what they were. */
  public static History recognize(History history, List<Piece> pieces) {
    List<Load> loads = new ArrayList<>();
    for (Load load : history.loads()) {
      List<Loaded> inputs = new ArrayList<>();
      for (Loaded input : load.inputs()) {
        List<Piece> files =
            input.until() == null
                ? List.of()
                : pieces.stream()
                    .filter(piece -> input.isOf(piece) && load.where().mayOverlap(piece.folders()))
                    .toList();
        long latest = files.stream().mapToLong(Piece::modifiedMillis).max().orElse(-1);
        if (Objects.equals(input.until(), latest)
            && input
                .version()
                .equals(totals(files.size(), files.stream().mapToLong(Piece::bytes).sum()))) {
          files.forEach(
              file -> inputs.add(Loaded.of(file, false).with(file.version(), input.gaps())));
        } else {
          inputs.add(input);
        }
      }
      loads.add(load.with(load.partitions(), inputs));
    }
    return history.with(loads);
  }

  private static List<Loaded> inputs(JsonNode summary) throws IOException {
    List<Loaded> inputs = new ArrayList<>();
    for (JsonNode input : summary.path("inputs")) {
      String path = input.path("path").asText();
      if (input.has("modified_at")) {
        inputs.add(
            new Loaded(
                path.startsWith("/") ? Piece.idOf(new Path("file", null, path)) : path,
                totals(input.path("files").asLong(), input.path("bytes").asLong()),
                Selection.ALL,
                false,
                Set.of(),
                Instant.parse(input.path("modified_at").asText()).toEpochMilli()));
      }
    }
    return inputs;
  }

  private static String totals(long files, long bytes) {
    return files + " files of " + bytes + " bytes";
  }

  /** The values that were typed, or else that of the config file. */
  private static List<String> option(JsonNode summary, Setting setting) {
    String name = setting.key();
    List<String> values = new ArrayList<>();
    JsonNode arguments = summary.path("arguments");
    for (int i = 0; i < arguments.size(); i++) {
      String argument = arguments.path(i).asText();
      if (argument.equals("--" + name)) {
        values.add(arguments.path(i + 1).asText());
      } else if (argument.startsWith("--" + name + "=")) {
        values.add(argument.substring(argument.indexOf('=') + 1));
      }
    }
    for (String key : List.of(summary.path("command").asText() + "." + name, name)) {
      if (values.isEmpty() && summary.path("config").has(key)) {
        values.add(summary.path("config").path(key).asText());
      }
    }
    return values;
  }
}
