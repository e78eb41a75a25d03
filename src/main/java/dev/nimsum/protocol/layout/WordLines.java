package dev.nimsum.protocol.layout;

import java.util.List;
import java.util.stream.IntStream;

/** Text that grows by numbers and rows, with a space between those of a line. */
final class WordLines {
  private static final int LONGEST_NUMBER = 24;

  private final StringBuilder text;
  private boolean lineIsEmpty = true;
  private boolean justEndedLine;

  WordLines(int capacity) {
    text = new StringBuilder(capacity);
  }

  void add(long number) {
    startWord().append(number);
  }

  void add(String word) {
    startWord().append(word);
  }

  private StringBuilder startWord() {
    if (!lineIsEmpty) {
      text.append(' ');
    }
    lineIsEmpty = false;
    justEndedLine = false;
    return text;
  }

  /** A list has its line even if it is empty. */
  void startList() {
    justEndedLine = false;
  }

  void endLine() {
    text.append('\n');
    lineIsEmpty = true;
    justEndedLine = true;
  }

  /** Ends the line, unless that has just been done. */
  void finishLine() {
    if (!justEndedLine) {
      endLine();
    }
  }

  int length() {
    return text.length();
  }

  /** Whether a reader that looks for the {@code end} would not get past what follows a place. */
  boolean readsAsEnd(int place, List<Long> end) {
    String[] words =
        text.substring(place, Math.min(text.length(), place + LONGEST_NUMBER * (end.size() + 1)))
            .strip()
            .split("\\s+", -1);
    int compared = Math.min(words.length, end.size());
    return words[0].isEmpty()
        || (compared > 0
            && IntStream.range(0, compared).allMatch(i -> words[i].equals(end.get(i).toString())));
  }

  @Override
  public String toString() {
    return lineIsEmpty ? text.toString() : text + "\n";
  }
}
