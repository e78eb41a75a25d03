package dev.nimsum.solve.search;

import dev.nimsum.theory.Mex;
import java.util.Arrays;

/**
 * Lists the options of one part at a time, and looks them all up before any is searched. It keeps
 * those that are still open, each as the keys of its unsolved parts and then the XOR of the others.
 */
final class OptionLookup extends OptionKeys {
  /** In the place of a value that is asked for: every option must be solved. */
  static final int EVERY_VALUE = -1;

  /** The misses of a batch overlap, but what comes after the answer is wasted. */
  private static final int BATCH_WORDS = 8;

  private static final int FULL_BATCH_WORDS = 256;
  private static final int MOST_WORDS = 1 << 20;
  private static final int MOVES_PAST_THE_ANSWER = 1 << 16;
  private static final int INDEX_BITS = 20;
  private static final int MOST_TANGLE = (1 << (Integer.SIZE - INDEX_BITS)) - 1;

  /** What it needs of the search. */
  interface Owner {
    PositionTable table();

    GameGraph graph();

    /** Counts a part that there is no room for, so that even an endless list meets the limit. */
    void count(long[] keys, int at);

    void noteWork(int words);
  }

  /** Ends a list that has given its answer, and might go on for years. */
  private static final class Answered extends RuntimeException {
    Answered() {
      super(null, null, false, false);
    }
  }

  private final Owner owner;
  private final Search.Task task;
  private final boolean countsPlies;
  private final Mex mex = new Mex();
  private int[] starts = new int[8];
  private long[] order = new long[8];

  /** Never read: it keeps the JIT compiler from dropping the loads. */
  @SuppressWarnings("unused")
  private long prefetched;

  private int asked;
  private int batchWords;

  /** The words before this index are open options, and those after it are not yet looked up. */
  private int kept;

  private int open;
  private int passed;
  private int ruledOut;
  private boolean isAnswered;
  private boolean hasUnsolved;
  private boolean hasDropped;
  private int quickestWin;
  private int longest;

  OptionLookup(Owner owner, Search.Task task) {
    this.owner = owner;
    this.task = task;
    countsPlies = task.question() == Search.Question.PLIES;
  }

  /**
   * Returns what the options that are solved already say of a part. It stops looking once one has
   * the value that is asked for.
   */
  int list(long[] keys, int at, int value) {
    asked = value;
    batchWords = value == EVERY_VALUE ? FULL_BATCH_WORDS : BATCH_WORDS;
    size = kept = open = passed = ruledOut = 0;
    isAnswered = hasUnsolved = hasDropped = false;
    quickestWin = Integer.MAX_VALUE;
    longest = -1;
    mex.clear();
    try {
      owner.graph().listOptions(keys, at, this);
      lookUp();
    } catch (Answered answered) {
      return ruledOut;
    }
    return hasUnsolved || passed > 0 ? ruledOut : Fact.exactly(exactValue());
  }

  private int exactValue() {
    if (countsPlies) {
      return 1 + (quickestWin == Integer.MAX_VALUE ? longest : quickestWin);
    }
    return task.misere() && longest < 0 ? 1 : mex.value();
  }

  @Override
  public boolean wantsNext() {
    if (isAnswered && ++passed > MOVES_PAST_THE_ANSWER) {
      throw new Answered();
    }
    return !isAnswered;
  }

  @Override
  public void end(int known) {
    addWord(known);
    if (size - kept >= batchWords) {
      lookUp();
    }
  }

  private void lookUp() {
    PositionTable table = owner.table();
    owner.noteWork(size - kept);
    prefetched = table.prefetch(words, kept, size);
    for (int at = kept; at < size; at++) {
      int start = kept;
      int value = 0;
      int unsolved = 0;
      int lastFact = Fact.NONE;
      while (startsKey(words[at])) {
        int end = at + length(words[at]);
        int fact = table.get(words, at);
        if (Fact.isExact(fact)) {
          value ^= Fact.value(fact);
          at = end;
        } else {
          unsolved++;
          lastFact = fact;
          while (at < end) {
            words[kept++] = words[at++];
          }
        }
      }
      value ^= (int) words[at];
      if (unsolved == 0) {
        kept = start;
        note(value);
      } else if (unsolved == 1 && asked != EVERY_VALUE && Fact.rulesOut(lastFact, asked ^ value)) {
        kept = start;
        hasUnsolved = true;
      } else {
        keep(start, value);
      }
    }
    size = kept;
    if (kept > MOST_WORDS) {
      shorten();
    }
  }

  private void note(int value) {
    longest = Math.max(longest, value);
    if (!countsPlies) {
      mex.add(value);
      ruledOut |= Fact.not(value);
      isAnswered |= value == asked;
    } else if ((value % 2 == 1) == task.misere()) {
      // The parity of the plies tells who wins.
      quickestWin = Math.min(quickestWin, value);
    }
  }

  private void keep(int start, int value) {
    words[kept++] = value;
    hasUnsolved = true;
    if (open == starts.length) {
      starts = Arrays.copyOf(starts, 2 * open);
    }
    starts[open++] = start;
  }

  private void shorten() {
    Keys best = new Keys();
    takeOpen(best, MOST_WORDS / 4);
    size = kept = open = 0;
    for (int at = 0; at < best.size; at = kept) {
      int end = endOfOption(best.words, at);
      addWords(best.words, at, end);
      kept = end - 1;
      keep(at, (int) words[kept]);
    }
  }

  /**
   * Hands over the open options, those whose largest part is smallest first. After the first one,
   * it drops what does not fit in so many words.
   */
  void takeOpen(Keys out, int room) {
    sort();
    int last = out.size + room;
    boolean fits = true;
    for (int i = 0; i < open; i++) {
      int start = starts[(int) order[i] & ((1 << INDEX_BITS) - 1)];
      int end = endOfOption(words, start);
      fits &= i == 0 || out.size + end - start <= last;
      if (fits) {
        out.addWords(words, start, end);
      }
      for (int at = start; !fits && at < end - 1; at += length(words[at])) {
        owner.count(words, at);
      }
    }
    hasDropped |= !fits;
  }

  /** Whether the part must be listed again once the options that were handed over are settled. */
  boolean hasDropped() {
    return hasDropped;
  }

  private void sort() {
    GameGraph graph = owner.graph();
    if (order.length < open) {
      order = new long[starts.length];
    }
    for (int i = 0; i < open; i++) {
      long rank = 0;
      for (int at = starts[i]; startsKey(words[at]); at += length(words[at])) {
        long size = Float.floatToRawIntBits(graph.size(words, at));
        long tangle = Math.min(MOST_TANGLE, graph.tangle(words, at));
        rank = Math.max(rank, size << Integer.SIZE | tangle << INDEX_BITS);
      }
      order[i] = rank | i;
    }
    Arrays.sort(order, 0, open);
  }

  /** The index after the option that starts at this one. */
  static int endOfOption(long[] words, int start) {
    int at = start;
    while (startsKey(words[at])) {
      at += length(words[at]);
    }
    return at + 1;
  }
}
