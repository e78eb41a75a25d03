package dev.nimsum.job.verify.report;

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

  /** Shorter names first, which sorts whole numbers by their size. */
  private final TreeMap<String, Score> scores =
      new TreeMap<>(
          (Comparator<String> & Serializable)
              (one, other) ->
                  one.length() != other.length()
                      ? one.length() - other.length()
                      : one.compareTo(other));

  private final Score others = new Score();
  private int most;

  /** For one of so many tasks, which share the room that the driver has. */
  Groups(int tasks) {
    most = Math.min(MOST_KEPT, KEPT_BY_ALL_TASKS / tasks + MOST_SHOWN);
  }

  /** The group of a null is the empty text. */
  public void add(String group, boolean isWrong) {
    String name =
        group.length() <= LONGEST_NAME
            ? group
            : StringUtils.abbreviate(group, LONGEST_NAME) + Integer.toHexString(group.hashCode());
    scores.computeIfAbsent(name, first -> new Score()).add(isWrong);
    trim();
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
    scores.forEach((name, score) -> fields.put(name, score.fields()));
    return fields;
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
    Set<String> worst =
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
                    name.isEmpty()
                        ? "(none)"
                        : StringUtils.abbreviateMiddle(
                            name.replaceAll("\\s", " "), "...", LONGEST_SHOWN),
                    score));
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
