package dev.nimsum.job.verify.report;

import dev.nimsum.job.verify.stats.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The scores of the user's groups, in bounded memory. It keeps the groups that sort first, so that
 * all tasks keep the same ones, and their scores are exact.
 */
public final class Groups implements Serializable {
  private static final int MOST_KEPT = 10_000;
  private static final int KEPT_BY_ALL_TASKS = 2_000_000;
  private static final int MOST_SHOWN = 30;
  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_SHOWN = 40;

  /** By a group's value in each column. */
  private final TreeMap<List<String>, Score> scores =
      new TreeMap<>((Comparator<List<String>> & Serializable) Groups::compare);

  private final Score others = new Score();
  private int most;

  /** For one of so many tasks, which share the room that the driver has. */
  Groups(int tasks) {
    most = Math.min(MOST_KEPT, KEPT_BY_ALL_TASKS / tasks + MOST_SHOWN);
  }

  /** Column by column, with shorter values first, which sorts whole numbers by their size. */
  private static int compare(List<String> one, List<String> other) {
    int order = 0;
    for (int i = 0; i < one.size() && order == 0; i++) {
      order = one.get(i).length() - other.get(i).length();
      order = order != 0 ? order : one.get(i).compareTo(other.get(i));
    }
    return order;
  }

  /** The value of a null is the empty text. */
  public void add(List<String> group, boolean isWrong) {
    scoreOf(group).add(isWrong);
    trim();
  }

  /** Counts those samples of an id that are in the group. */
  public void addId(List<String> group, Tally tally) {
    if (tally.kind() != Tally.Kind.UNGRADABLE) {
      scoreOf(group).passes().add(tally);
      trim();
    }
  }

  private Score scoreOf(List<String> group) {
    List<String> name = group;
    for (String value : group) {
      if (value.length() > LONGEST_NAME) {
        name = group.stream().map(Groups::shortened).toList();
      }
    }
    return scores.computeIfAbsent(name, first -> new Score());
  }

  private static String shortened(String value) {
    return value.length() <= LONGEST_NAME
        ? value
        : StringUtils.abbreviate(value, LONGEST_NAME) + Integer.toHexString(value.hashCode());
  }

  void addAll(Groups other) {
    other.scores.forEach(
        (name, score) -> scores.computeIfAbsent(name, first -> new Score()).addAll(score));
    others.addAll(other.others);
    most = Math.min(most, other.most);
    trim();
  }

  private void trim() {
    while (scores.size() > most) {
      others.addAll(scores.pollLastEntry().getValue());
    }
  }

  /** As the summary stores them. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    scores.forEach((name, score) -> fields.put(key(name), score.fields()));
    return fields;
  }

  /** One value as it is, and several as a line of CSV. */
  private static String key(List<String> values) {
    return values.size() == 1
        ? values.get(0)
        : values.stream().map(Groups::quoted).collect(Collectors.joining(","));
  }

  private static String quoted(String value) {
    return StringUtils.containsAny(value, ",\"\r\n")
        ? '"' + value.replace("\"", "\"\"") + '"'
        : value;
  }

  private static String label(String value) {
    return value.isEmpty()
        ? "(none)"
        : StringUtils.abbreviateMiddle(value.replaceAll("\\s", " "), "...", LONGEST_SHOWN);
  }

  /** All groups together that were not kept. */
  public Score others() {
    return others;
  }

  /**
   * For the reports, by their labels: those with the most wrong answers, and then all others as
   * one.
   */
  List<Map.Entry<String, Score>> shown() {
    Set<List<String>> worst =
        scores.entrySet().stream()
            .sorted(Comparator.comparingLong(group -> -group.getValue().wrong()))
            .limit(MOST_SHOWN)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    List<Map.Entry<String, Score>> shown = new ArrayList<>();
    Score rest = new Score();
    rest.addAll(others);
    scores.forEach(
        (name, score) -> {
          if (worst.contains(name)) {
            shown.add(
                Map.entry(
                    name.stream().map(Groups::label).collect(Collectors.joining(", ")), score));
          } else {
            rest.addAll(score);
          }
        });
    if (rest.checked() > 0) {
      shown.add(Map.entry("(all others)", rest));
    }
    return shown;
  }
}
