package dev.nimsum.job.verify.repeat;

import dev.nimsum.format.judge.Case;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.storage.Credentials;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What the user said about the rules, for the commands that repeat a failure.
 *
 * @param graphFiles by the name of the graph
 */
public record RuleSettings(long maxTable, Map<String, String> graphFiles) {

  /** The options without which these cases would have no answer. */
  List<String> optionsFor(List<Case> cases) {
    List<String> words = new ArrayList<>();
    if (maxTable != Rulebook.DEFAULT_MAX_TABLE) {
      words.addAll(List.of("--max-table", Long.toString(maxTable)));
    }
    graphFiles.forEach(
        (name, file) -> {
          if (cases.stream().anyMatch(position -> position.rules().equals("graph:" + name))) {
            words.addAll(List.of("--graph", name + "=" + Credentials.outOfPath(file)));
          }
        });
    return words;
  }
}
