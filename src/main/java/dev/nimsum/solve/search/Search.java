package dev.nimsum.solve.search;

import static dev.nimsum.solve.search.OptionLookup.EVERY_VALUE;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers one kind of question about the positions of one game. Thread-safe: all threads add to one
 * {@link Memory}, which the collector takes back before the heap runs out. A question that fails
 * there is asked again with a memory of its own, so that no other question is to blame.
 */
public final class Search {
  public static final int DEFAULT_LIMIT = 1 << 22;
  public static final int LARGEST_LIMIT = 1 << 28;

  /** In the place of a value: it is not the one that was asked about. */
  private static final int ANOTHER = -1;

  private static final int UNKNOWN = -2;
  private static final int MOST_REFUSALS = 1 << 10;
  private static final int LONGEST_REFUSAL = 1 << 8;

  public enum Question {
    /** The least value that no option has. In misère play a position with no move has 1. */
    GRUNDY,

    /** The length of the game if the winner hurries and the loser delays. */
    PLIES
  }

  /**
   * What is to be found out.
   *
   * @param game what messages call it
   * @param graphs gives a source of graphs that agree on their keys. Only Grundy values in normal
   *     play add up, so for all else a position must be one part
   * @param limit the most positions to hold
   */
  public record Task(
      String game,
      Supplier<Supplier<GameGraph>> graphs,
      Question question,
      boolean misere,
      int limit) {}

  /** A thread's view of a memory. It does not hold the table, so that an old one can go. */
  private static final class View {
    final Keys parts = new Keys();
    int known;
    @Nullable Supplier<GameGraph> source;
    @Nullable GameGraph graph;

    /**
     * Leaves the position's keys in {@link #parts}, and the value of the rest in {@link #known}.
     */
    @SuppressWarnings("ReferenceEquality")
    GameGraph split(Memory memory, long[] numbers, int from, int to) {
      if (graph == null || source != memory.graphs) {
        source = memory.graphs;
        graph = source.get();
      }
      parts.size = 0;
      known = graph.split(numbers, from, to, parts);
      return graph;
    }
  }

  private record Asked(List<Long> position, int value) {}

  private final Task task;
  private final Map<Asked, Rejection> refusals = new ConcurrentHashMap<>();
  private volatile SoftReference<@Nullable Memory> shared = new SoftReference<>(null);

  public Search(Task task) {
    this.task = task;
  }

  /**
   * The answer for a position.
   *
   * @throws Rejection if it needs more positions than the limit, even with none remembered
   * @throws UsageException if play can go round in a circle
   */
  public int value(long[] numbers, int from, int to) {
    return ask(numbers, from, to, EVERY_VALUE);
  }

  /** Whether that is this value, which takes far less to find out. With 0: whether it is lost. */
  public boolean has(long[] numbers, int from, int to, int value) {
    return ask(numbers, from, to, value) == value;
  }

  /** False if what has been found so far says that it has not. It does not search. */
  public boolean mayHave(long[] numbers, int from, int to, int value) {
    int known = recall(memory(), numbers, from, to, value);
    return known == value || known == UNKNOWN;
  }

  private int ask(long[] numbers, int from, int to, int goal) {
    Memory memory = memory();
    int known = recall(memory, numbers, from, to, goal);
    if (known != UNKNOWN) {
      return known;
    }
    long[] position = Arrays.copyOfRange(numbers, from, to);
    Rejection refusal = refusals.isEmpty() ? null : refusals.get(asked(position, goal));
    if (refusal != null) {
      throw refusal;
    }
    try {
      return searchOrRetry(memory, position, goal);
    } catch (Rejection rejection) {
      if (position.length <= LONGEST_REFUSAL && refusals.size() < MOST_REFUSALS) {
        refusals.put(asked(position, goal), rejection);
      }
      throw rejection;
    }
  }

  private static Asked asked(long[] position, int goal) {
    return new Asked(Arrays.stream(position).boxed().toList(), goal);
  }

  private int recall(Memory memory, long[] numbers, int from, int to, int goal) {
    View view = view();
    var unused = view.split(memory, numbers, from, to);
    long[] keys = view.parts.words;
    int total = view.known;
    int unsolved = 0;
    int lastFact = Fact.NONE;
    for (int at = 0; at < view.parts.size; at += Keys.length(keys[at])) {
      int fact = memory.table.get(keys, at);
      if (Fact.isExact(fact)) {
        total ^= Fact.value(fact);
      } else {
        unsolved++;
        lastFact = fact;
      }
    }
    if (unsolved == 1 && goal != EVERY_VALUE && Fact.rulesOut(lastFact, goal ^ total)) {
      return ANOTHER;
    }
    return unsolved == 0 ? total : UNKNOWN;
  }

  private int searchOrRetry(Memory memory, long[] position, int goal) {
    Outlook outlook = new Outlook(task);
    try {
      return search(memory, position, goal, outlook);
    } catch (Rejection rejection) {
      boolean wasAlone = memory.questions.get() == 1;
      if (wasAlone || memory.table.isFull()) {
        forget(memory);
      }
      if (wasAlone || rejection.reason() != Reason.SEARCH_LIMIT) {
        throw rejection;
      }
    }
    Memory own = new Memory(task);
    int value = search(own, position, goal, outlook);
    offer(own);
    return value;
  }

  /** Solves all parts but the largest, and that too unless only one value is asked about. */
  private int search(Memory memory, long[] position, int goal, Outlook outlook) {
    memory.questions.incrementAndGet();
    View view = view();
    GameGraph graph = view.split(memory, position, 0, position.length);
    long[] keys = Arrays.copyOf(view.parts.words, view.parts.size);
    int others = view.known;
    if (keys.length == 0) {
      return others;
    }
    int largest = 0;
    for (int at = 0; at < keys.length; at += Keys.length(keys[at])) {
      largest = graph.size(keys, at) > graph.size(keys, largest) ? at : largest;
    }
    try (Walk walk = new Walk(task, memory, graph, outlook)) {
      for (int at = 0; at < keys.length; at += Keys.length(keys[at])) {
        others ^= at == largest ? 0 : Fact.value(walk.settle(keys, at, EVERY_VALUE));
      }
      int fact = walk.settle(keys, largest, goal == EVERY_VALUE ? goal : goal ^ others);
      return Fact.isExact(fact) ? Fact.value(fact) ^ others : ANOTHER;
    }
  }

  private View view() {
    return ThreadCache.get(this, View.class, View::new);
  }

  private Memory memory() {
    Memory memory = shared.get();
    return memory == null ? offer(new Memory(task)) : memory;
  }

  /** Shares the one that knows more, and returns it. */
  private synchronized Memory offer(Memory memory) {
    Memory known = shared.get();
    if (known != null && known.table.weight() >= memory.table.weight()) {
      return known;
    }
    shared = new SoftReference<>(memory);
    return memory;
  }

  private synchronized void forget(Memory memory) {
    if (shared.refersTo(memory)) {
      shared.clear();
    }
  }
}
