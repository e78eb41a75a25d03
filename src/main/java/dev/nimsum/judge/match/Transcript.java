package dev.nimsum.judge.match;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The first and the last lines that nimsum and a solver have exchanged, as a report shows them. */
public final class Transcript {
  private static final int FIRST_LINES = 8;
  private static final int LAST_LINES = 14;
  private static final int LONGEST_LINE = 200;

  private final List<String> first = new ArrayList<>();
  private final Deque<String> last = new ArrayDeque<>();
  private long leftOut;

  public void addSent(String text) {
    text.lines().forEach(line -> add("nimsum: ", line));
  }

  public void addHeard(String text) {
    text.lines().forEach(line -> add("solver: ", line));
  }

  private void add(String speaker, String line) {
    boolean isLong = line.codePointCount(0, line.length()) > LONGEST_LINE;
    String kept =
        isLong ? line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "..." : line;
    (first.size() < FIRST_LINES ? first : last).add(speaker + kept);
    if (last.size() > LAST_LINES) {
      last.removeFirst();
      leftOut++;
    }
  }

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(first);
    if (leftOut > 0) {
      lines.add("... " + leftOut + (leftOut == 1 ? " line" : " lines") + " left out");
    }
    lines.addAll(last);
    return String.join("\n", lines);
  }
}
