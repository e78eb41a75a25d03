package dev.nimsum.solve.search;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Watches the search for one question, and gives it up long before its table is full if there is no
 * hope. That takes two things: the search must be far from its end, and a {@link Scout} must prove
 * that the part leads to more positions than the limit. No clock has a say.
 */
final class Outlook {
  /** Work is counted in the words of the options that are listed. */
  private static final long FIRST_LOOK = 1 << 19;

  private static final long WORK_A_REPORT = 1 << 18;

  /** A forecast is rough, so it must be so many times the limit. */
  private static final int MARGIN = 64;

  private static final int SCOUTED_WORK_A_POSITION = 16;

  /** A full search cannot succeed past the limit, so from then on it scouts on the side. */
  private static final long LONG_WORK = 1 << 25;

  private static final int WORK_A_SCOUTED_WORK = 32;

  private final Search.Task task;
  private @Nullable Scout scout;
  private boolean isPastLimit;
  private long unreported;

  // About the part in hand.
  private Growth bySize = new Growth();
  private Growth byHeight = new Growth();
  private float wholeSize;
  private int deepest;
  private int shallowestSettled;
  private boolean isFull;
  private long settled;
  private long work;
  private long nextLook;

  Outlook(Search.Task task) {
    this.task = task;
  }

  /** Begins with the part whose key starts the array. What was proved of the question stays. */
  void start(GameGraph graph, long[] key) {
    scout = new Scout(graph, key, task.limit());
    wholeSize = graph.size(key, 0);
    bySize = new Growth();
    byHeight = new Growth();
    deepest = 0;
    shallowestSettled = Integer.MAX_VALUE;
    settled = 0;
    work = 0;
    nextLook = FIRST_LOOK;
  }

  void noteEntered(int depth, boolean needsEveryOption) {
    isFull = depth == 1 ? needsEveryOption : isFull;
    deepest = Math.max(deepest, depth);
    if (work >= nextLook) {
      nextLook = 2 * work;
      look();
    }
  }

  void noteSettled(int depth, float size) {
    shallowestSettled = Math.min(shallowestSettled, depth);
    settled++;
    bySize.note(settled, size);
    byHeight.note(settled, deepest - shallowestSettled + 1f);
  }

  void noteWork(int words, PositionTable table) {
    work += words;
    unreported += words;
    if (unreported >= WORK_A_REPORT) {
      unreported = 0;
      SearchProgress.note(task, Objects.requireNonNull(scout), table.weight());
    }
  }

  private void look() {
    double forecast = Math.max(bySize.forecast(wholeSize), byHeight.forecast((float) deepest));
    long budget =
        forecast > (double) MARGIN * task.limit()
            ? Math.max((long) SCOUTED_WORK_A_POSITION * task.limit(), work / WORK_A_SCOUTED_WORK)
            : isFull && work > LONG_WORK ? work / WORK_A_SCOUTED_WORK : 0;
    if (budget > 0) {
      isPastLimit = isPastLimit || Objects.requireNonNull(scout).passesLimitWithin(budget);
      if (isPastLimit) {
        throw PositionTable.full(task.limit());
      }
    }
  }
}
