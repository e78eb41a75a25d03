package dev.nimsum.solve.search;

/**
 * Decides how far the search of a game prunes. To find the value g by pruning takes up to g + 1
 * passes, so it pays only where values are small. A game's first moves are therefore searched in
 * full, which shows its values, and any cycle near its end. Threads may race for the counts, which
 * costs only time.
 */
final class Pruning {
  /** In the words of the options that are listed. A low limit shortens it, to leave room. */
  private static final long TRIAL_WORK = 1 << 17;

  private static final int FEWEST_VALUES = 128;
  private static final int LARGE_MEAN = 6;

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

    boolean isFinal() {
      return this != TRIAL && this != UNDECIDED;
    }
  }

  private final long trialWork;
  private volatile Stage stage;
  private long work;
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

  void noteWork(int words) {
    work += words;
    if (work > trialWork && (stage == Stage.TRIAL || values >= FEWEST_VALUES)) {
      decide();
    }
  }

  private synchronized void decide() {
    if (!stage.isFinal()) {
      stage =
          values < FEWEST_VALUES
              ? Stage.UNDECIDED
              : sum > LARGE_MEAN * values ? Stage.FOR_WINNERS : Stage.ALWAYS;
    }
  }
}
