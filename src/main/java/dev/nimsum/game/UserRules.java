package dev.nimsum.game;

import dev.nimsum.game.file.RuleFile;
import dev.nimsum.solve.Limits;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What the user has added to the built-in games, and the limits that they have set. */
public record UserRules(Limits limits, Map<String, Graph> graphs, Map<String, RuleFile> files)
    implements Serializable {
  public static final UserRules NONE = new UserRules(Limits.DEFAULT, Map.of(), Map.of());

  public UserRules {
    graphs = new TreeMap<>(graphs);
    files = new TreeMap<>(files);
  }

  public UserRules with(Limits other) {
    return new UserRules(other, graphs, files);
  }

  public UserRules withGraph(String name, Graph graph) {
    return new UserRules(limits, plus(graphs, name, graph), files);
  }

  public UserRules withGame(String name, RuleFile file) {
    return new UserRules(limits, graphs, plus(files, name, file));
  }

  private static <T> Map<String, T> plus(Map<String, T> known, String name, T value) {
    Map<String, T> more = new HashMap<>(known);
    more.put(name, value);
    return more;
  }
}
