package dev.nimsum.format.text.detect;

import dev.nimsum.error.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes names that Parquet and Spark can use from those that a file has, or lacks. */
public final class ColumnNames {
  private ColumnNames() {}

  static List<String> numbered(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(number -> "c" + number).toList();
  }

  /** Drops the space around names, and the comment mark that numpy puts before a header. */
  static List<String> tidy(List<String> cells, TextOptions options) {
    List<String> names = new ArrayList<>(cells.stream().map(ColumnNames::strip).toList());
    if (!names.isEmpty()
        && names.get(0).startsWith("#")
        && !options.expected.contains(names.get(0))) {
      String bare = strip(names.get(0).substring(1));
      names.set(0, options.expected.contains(bare) ? bare : names.get(0));
    }
    return names;
  }

  /**
   * Names an unnamed column after its place, and numbers the repeats of a name in any letter case.
   * A repeated name that the job looks for is refused, since either column could be meant.
   */
  public static List<String> distinct(List<String> names, TextFile file, TextOptions options) {
    Set<String> taken = new HashSet<>(names.stream().map(ColumnNames::folded).toList());
    Set<String> seen = new HashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      if (!name.isEmpty() && seen.add(folded(name))) {
        distinct.add(name);
        continue;
      }
      if (!name.isEmpty() && options.expected.contains(name)) {
        throw file.refusal("has two columns named %s; rename one", Rejection.quote(name));
      }
      String stem = name.isEmpty() ? "c" + (distinct.size() + 1) : name;
      String free = stem;
      while (!taken.add(folded(free))) {
        free = stem + "_" + (repeats.merge(folded(stem), 1, Integer::sum) + 1);
      }
      distinct.add(free);
    }
    return distinct;
  }

  private static String strip(String name) {
    int from = 0;
    int to = name.length();
    while (from < to && isInvisible(name.charAt(from))) {
      from++;
    }
    while (from < to && isInvisible(name.charAt(to - 1))) {
      to--;
    }
    return name.substring(from, to);
  }

  private static boolean isInvisible(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || Character.getType(character) == Character.FORMAT;
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
