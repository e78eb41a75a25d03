package dev.nimsum.cli.repeat;

import dev.nimsum.protocol.Case;
import dev.nimsum.solve.Limits;
import dev.nimsum.storage.Credentials;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the user said about the rules, for the commands that repeat a failure.
 *
 * @param graphFiles by the name of the graph; likewise {@code gameFiles}
 */
public record RuleSettings(
    Limits limits, Map<String, String> graphFiles, Map<String, String> gameFiles) {

  /** The options without which these cases would have no answer. */
  List<String> optionsFor(List<Case> cases) {
    List<String> words = new ArrayList<>();
    if (limits.maxTable() != Limits.DEFAULT.maxTable()) {
      words.addAll(List.of("--max-table", Long.toString(limits.maxTable())));
    }
    if (limits.maxPositions() != Limits.DEFAULT.maxPositions()) {
      words.addAll(List.of("--max-positions", Long.toString(limits.maxPositions())));
    }
    gameFiles.forEach(
        (name, file) -> {
          if (cases.stream().anyMatch(position -> position.variant().endsWith(name))) {
            words.addAll(List.of("--game", name + "=" + Credentials.outOfPath(file)));
          }
        });
    graphFiles.forEach(
        (name, file) -> {
          if (cases.stream().anyMatch(position -> position.rules().endsWith("graph:" + name))) {
            words.addAll(List.of("--graph", name + "=" + Credentials.outOfPath(file)));
          }
        });
    return words;
  }
}
