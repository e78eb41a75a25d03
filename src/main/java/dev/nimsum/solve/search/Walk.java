package dev.nimsum.solve.search;

import static dev.nimsum.solve.search.OptionLookup.EVERY_VALUE;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Nimber search, as Lemoine and Viennot describe it in "Nimbers are inevitable". It asks whether a
 * part has the value n. It has not if an option has n, and the first such option ends the search.
 * Otherwise it has, unless a smaller value is missing among the options too. Of an option that is a
 * sum, all parts but the largest are solved, and their values go into the question for that one.
 *
 * <p>Two equal parts are solved like any others, since they cancel out only if play ends.
 *
 * <p>It goes depth first with no recursion, and serves one question in one thread.
 */
final class Walk implements OptionLookup.Owner, AutoCloseable {
  /** The words that the open options of the whole path may take, apart from one for each step. */
  private static final int MOST_WORDS = 1 << 21;

  private static final int SHOWN_STEPS = 20;

  /** Threads share the counts of {@link Pruning}, so work is told to it in lots. */
  private static final int WORK_A_LOT = 1 << 12;

  /** A part on the path. Its key and its open options are in {@link #agenda}. */
  private static final class Step {
    int key;
    int next;
    int end;
    int ruledOut;

    /** The value that it was asked about, or {@code EVERY_VALUE} if the exact one is needed. */
    byte goal;

    /** The value that is being looked for among its options, or {@code EVERY_VALUE}. */
    byte sought;

    /** Whether no option has the goal, so that the value is at most that. */
    boolean isBounded;

    boolean needsListing;
  }

  /** The steps on the path were chosen for another stage, so the walk starts again. */
  private static final class NewStage extends RuntimeException {
    NewStage() {
      super(null, null, false, false);
    }
  }

  private final Search.Task task;
  private final PositionTable table;
  private final Pruning pruning;
  private final GameGraph graph;
  private final Room.Claim claim;
  private final OptionLookup options;
  private final Keys agenda = new Keys();
  private final List<Step> path = new ArrayList<>();
  private final Outlook outlook;
  private int depth;
  private Pruning.Stage stage;
  private boolean isListingAgain;
  private int untoldWork;
  private int untoldRepeats;

  Walk(Search.Task task, Memory memory, GameGraph graph, Outlook outlook) {
    this.task = task;
    this.graph = graph;
    this.outlook = outlook;
    table = memory.table;
    pruning = memory.pruning;
    stage = pruning.stage();
    claim = table.room.new Claim();
    options = new OptionLookup(this, task);
  }

  /** Returns a {@link Fact} that says whether a part has a value, or that is exact. */
  int settle(long[] keys, int at, int goal) {
    while (true) {
      int fact = table.get(keys, at);
      if (Fact.isExact(fact) || (goal != EVERY_VALUE && Fact.rulesOut(fact, goal))) {
        return fact;
      }
      depth = 0;
      agenda.size = 0;
      agenda.addWords(keys, at, at + Keys.length(keys[at]));
      stage = pruning.stage();
      outlook.start(graph, agenda.words);
      try {
        enter(0, goal, fact);
        walk();
      } catch (NewStage changed) {
        // The table keeps what was found.
      }
    }
  }

  private void walk() {
    while (depth > 0) {
      Step step = path.get(depth - 1);
      if (step.next < step.end) {
        examineOption(step);
      } else if (step.needsListing) {
        list(step);
      } else {
        concludeAbsent(step);
      }
    }
  }

  private void enter(int key, int goal, int ruledOut) {
    if (depth == path.size()) {
      claim.forPath(depth);
      path.add(new Step());
    }
    Step step = path.get(depth++);
    step.key = key;
    step.next = step.end = agenda.size;
    step.ruledOut = ruledOut;
    step.goal = (byte) (goal != EVERY_VALUE && stage.asks(goal) ? goal : EVERY_VALUE);
    step.isBounded = false;
    checkForCycle();
    count(agenda.words, key);
    outlook.noteEntered(depth, step.goal == EVERY_VALUE && !stage.counts());
    seekNext(step);
  }

  /** Chooses the next value to look for among the options, unless the question is answered. */
  private void seekNext(Step step) {
    int least = Fact.least(step.ruledOut);
    if (step.goal == EVERY_VALUE) {
      step.sought = (byte) (stage.counts() && stage.asks(least) ? least : EVERY_VALUE);
    } else if (Fact.rulesOut(step.ruledOut, step.goal)) {
      leave(step, step.ruledOut);
      return;
    } else if (step.isBounded && least == step.goal) {
      leave(step, Fact.exactly(least));
      return;
    } else {
      step.sought = step.isBounded ? (byte) least : step.goal;
    }
    step.next = step.end;
    step.needsListing = true;
  }

  private void list(Step step) {
    isListingAgain = step.ruledOut != Fact.NONE;
    int fact = options.list(agenda.words, step.key, step.sought);
    if (Fact.isExact(fact)) {
      leave(step, fact);
      return;
    }
    step.ruledOut |= fact;
    if (step.sought != EVERY_VALUE && Fact.rulesOut(fact, step.sought)) {
      seekNext(step);
      return;
    }
    step.next = agenda.size = endBefore(depth - 1);
    options.takeOpen(agenda, (MOST_WORDS - agenda.size) / 2);
    step.end = agenda.size;
    step.needsListing = step.sought == EVERY_VALUE || options.hasDropped();
  }

  private int endBefore(int index) {
    return index == 0 ? Keys.length(agenda.words[0]) : path.get(index - 1).end;
  }

  /** Enters a part of the next option, or else finds that the option is settled. */
  private void examineOption(Step step) {
    long[] words = agenda.words;
    int value = 0;
    int unsolved = 0;
    int smallest = 0;
    int smallestFact = Fact.NONE;
    int at = step.next;
    for (; Keys.startsKey(words[at]); at += Keys.length(words[at])) {
      int fact = table.get(words, at);
      if (Fact.isExact(fact)) {
        value ^= Fact.value(fact);
      } else if (unsolved++ == 0 || graph.size(words, at) < graph.size(words, smallest)) {
        smallest = at;
        smallestFact = fact;
      }
    }
    value ^= (int) words[at];
    if (unsolved == 0) {
      step.next = at + 1;
      step.ruledOut |= Fact.not(value);
      if (value == step.sought) {
        seekNext(step);
      }
    } else if (unsolved > 1 || step.sought == EVERY_VALUE) {
      enter(smallest, EVERY_VALUE, smallestFact);
    } else if (Fact.rulesOut(smallestFact, value ^ step.sought)) {
      step.next = at + 1;
    } else {
      enter(smallest, value ^ step.sought, smallestFact);
    }
  }

  /** No option has the value that was sought. */
  private void concludeAbsent(Step step) {
    if (step.sought == Fact.least(step.ruledOut)) {
      leave(step, Fact.exactly(step.sought));
    } else {
      step.isBounded = true;
      seekNext(step);
    }
  }

  private void leave(Step step, int fact) {
    table.put(agenda.words, step.key, fact);
    if (stage.isOpen() && step.sought == EVERY_VALUE) {
      pruning.noteValue(Fact.value(fact));
    }
    outlook.noteSettled(depth, graph.size(agenda.words, step.key));
    agenda.size = endBefore(--depth);
  }

  /**
   * A walk that goes round in a cycle does so for ever. So, as in Brent's method, it is enough to
   * compare each step with the last one whose depth is a power of two.
   */
  private void checkForCycle() {
    int last = depth - 1;
    int mark = Integer.highestOneBit(last) - 1;
    if (last > 0 && isSame(mark, last)) {
      throw cycle(last - mark);
    }
  }

  private boolean isSame(int one, int other) {
    return Keys.compare(agenda.words, path.get(one).key, path.get(other).key) == 0;
  }

  private UsageException cycle(int length) {
    int first = 0;
    while (!isSame(first, first + length)) {
      first++;
    }
    List<String> steps =
        IntStream.range(first, first + Math.min(length, SHOWN_STEPS + 1))
            .mapToObj(index -> graph.show(agenda.words, path.get(index).key))
            .toList();
    return Refusal.BAD_RULES.because(
        "%s has the cycle %s%s -> %s; play must end, so change the rules",
        task.game(),
        String.join(" -> ", steps),
        length > SHOWN_STEPS ? " -> ..." : "",
        steps.get(0));
  }

  @Override
  public PositionTable table() {
    return table;
  }

  @Override
  public GameGraph graph() {
    return graph;
  }

  @Override
  public void count(long[] keys, int at) {
    claim.forTable(table.put(keys, at, Fact.NONE));
  }

  @Override
  public void noteWork(int words) {
    outlook.noteWork(words, table);
    untoldWork += words;
    untoldRepeats += isListingAgain ? words : 0;
    if (stage.isOpen() || untoldWork > WORK_A_LOT) {
      tellWork();
      if (pruning.stage() != stage) {
        throw new NewStage();
      }
    }
  }

  private void tellWork() {
    pruning.noteWork(untoldWork, untoldRepeats);
    untoldWork = 0;
    untoldRepeats = 0;
  }

  @Override
  public void close() {
    tellWork();
    claim.close();
  }
}
