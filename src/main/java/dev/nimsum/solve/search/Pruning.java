package dev.nimsum.solve.search;

/**
 * Decides how far the search of a game prunes. To find the value g by pruning takes up to g + 1
 * passes, so it pays only where values are small. A game's first moves are therefore searched in
 * full, which shows its values, and any cycle near its end. If pruning then does little but list
 * the same parts again, it stops. Threads may race for the counts, which costs only time.
 */
final class Pruning {
  /** In the words of the options that are listed. A low limit shortens it, to leave room. */
  private static final long TRIAL_WORK = 1 << 17;

  private static final int FEWEST_VALUES = 128;
  private static final int LARGE_MEAN = 6;
  private static final long FIRST_REVIEW = 1 << 21;
  private static final double MOST_REPEATED = 0.85;

  enum Stage {
    TRIAL,
    /** The trial has seen too few values. Meanwhile it prunes for winners. */
    UNDECIDED,
    NEVER,
    FOR_WINNERS,
    ALWAYS;

    /** Whether to ask just if a part has this value, instead of solving all its options. */
    boolean asks(int value) {
      return this == ALWAYS ? value < Fact.MASKED : value == 0 && this != TRIAL && this != NEVER;
    }

    /** Whether to find an exact value by asking for 0, 1, 2 and so on. */
    boolean counts() {
      return this == ALWAYS;
    }

    /** Whether the first values are still being looked at. */
    boolean isOpen() {
      return this == TRIAL || this == UNDECIDED;
    }
  }

  private final long trialWork;
  private volatile Stage stage;
  private long work;

  /** Since the last review, which comes each time that the work has doubled. */
  private long repeats;

  private long reviewed;
  private long values;
  private long sum;

  Pruning(Search.Task task) {
    stage = task.question() == Search.Question.PLIES ? Stage.NEVER : Stage.TRIAL;
    trialWork = Math.min(TRIAL_WORK, task.limit() / 4);
  }

  Stage stage() {
    return stage;
  }

  /** Of a part all of whose options were solved. */
  void noteValue(int value) {
    values++;
    sum += value;
  }

  /** Of these words, some were {@code repeated}: their part had been listed before. */
  void noteWork(int words, int repeated) {
    work += words;
    repeats += repeated;
    if (stage.isOpen() ? work > trialWork : work > Math.max(FIRST_REVIEW, 2 * reviewed)) {
      review();
    }
  }

  private synchronized void review() {
    if (stage.isOpen()) {
      Stage fitting = sum > LARGE_MEAN * values ? Stage.FOR_WINNERS : Stage.ALWAYS;
      stage = values < FEWEST_VALUES ? Stage.UNDECIDED : fitting;
    } else if (work > 2 * reviewed) {
      if (stage == Stage.ALWAYS && (double) repeats / (double) (work - reviewed) > MOST_REPEATED) {
        stage = Stage.FOR_WINNERS;
      }
      reviewed = work;
      repeats = 0;
    }
  }
}
