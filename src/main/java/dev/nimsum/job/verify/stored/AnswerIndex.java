package dev.nimsum.job.verify.stored;

import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.job.verify.stored.Matches.Match;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some answers by their ids, and which of them a row has taken. */
final class AnswerIndex {
  static final class Entry {
    final Object id;
    final StoredAnswer answer;
    long answers;
    boolean isTaken;

    private Entry(Object id, StoredAnswer answer) {
      this.id = id;
      this.answer = answer;
    }
  }

  private final Map<Object, Entry> byId;

  private final List<Entry> entries = new ArrayList<>();

  AnswerIndex(int expected) {
    byId = new HashMap<>(2 * expected);
  }

  /**
   * Adds what {@link AnswerMatcher#packAnswers} has packed. No row can take an answer that has no
   * id, so those are handed on.
   */
  void addAll(Parcel in, Consumer<Entry> withNoId) {
    while (in.hasMore()) {
      Entry entry = new Entry(in.readKey(), StoredAnswer.unpack(in));
      if (entry.id.equals(CellText.NO_ID)) {
        withNoId.accept(entry);
        continue;
      }
      Entry earlier = byId.putIfAbsent(entry.id, entry);
      if (earlier == null) {
        entries.add(entry);
      }
      (earlier == null ? entry : earlier).answers++;
    }
  }

  /** In the order of their files. */
  List<Entry> entries() {
    return entries;
  }

  @Nullable Match take(Object id) {
    Entry entry = byId.get(id);
    if (entry == null) {
      return null;
    }
    Match match = new Match(entry.answer, entry.answers, entry.isTaken);
    entry.isTaken = true;
    return match;
  }
}
