package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** The numbers of an input, with a look ahead for those that end a repeat. */
final class NumbersAhead {
  private final InputText input;
  private final CaseReader reader;
  private final boolean hasWords;
  private final Deque<Long> ahead = new ArrayDeque<>();
  private long taken;

  /** The {@code reader} words the errors. */
  NumbersAhead(InputText input, CaseReader reader, boolean hasWords) {
    this.hasWords = hasWords;
    this.input = input;
    this.reader = reader;
  }

  /** If there is no number to {@link #take}, the input says what it has found instead. */
  boolean find() throws IOException {
    return !ahead.isEmpty() || input.readNumber();
  }

  long take() {
    taken++;
    return ahead.isEmpty() ? input.number() : ahead.remove();
  }

  void countWord() {
    taken++;
  }

  /** It grows whenever the input is used. */
  long progress() {
    return taken;
  }

  /** Takes these numbers if they come next. None stand for the end of the input. */
  boolean takeEnd(List<Long> end) throws IOException {
    if (end.isEmpty()) {
      return ahead.isEmpty() && !input.hasMore();
    }
    // A word may come instead, or look like a number, so none is read ahead.
    if (hasWords && !input.comesNext(end.stream().map(String::valueOf).toList())) {
      return false;
    }
    for (int i = 0; i < end.size(); i++) {
      if (ahead.size() == i) {
        if (!input.readNumber()) {
          throw reader.broken("more numbers, or " + end.get(i) + " for the end", input.found());
        }
        ahead.add(input.number());
      }
      if (!ahead.stream().skip(i).findFirst().orElseThrow().equals(end.get(i))) {
        return false;
      }
    }
    end.forEach(number -> ahead.remove());
    taken++;
    return true;
  }

  void requireNoMore() throws IOException {
    if (!ahead.isEmpty() || input.hasMoreAtHand()) {
      throw reader.broken(
          "the end of the input", input.restOfWord(Objects.toString(ahead.peek(), "")));
    }
  }
}
