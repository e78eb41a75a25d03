package dev.nimsum.theory;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The values of single piles, grown on demand until a period is proved or a limit is met. Where it
 * ends depends on the recurrence and the limit alone, never on the order of requests. Thread-safe.
 */
public final class Table implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int DEFAULT_LIMIT = 1 << 21;
  public static final int LARGEST_LIMIT = 1 << 29;

  /** The cap on steps is this for each pile of the limit, or of the default if that is larger. */
  public static final long STEPS_PER_PILE = 1 << 15;

  private static final long COSTLY_STEPS = 200_000_000;

  private final Recurrence recurrence;
  private final int largestSize;
  private final long stepCap;
  private volatile Values values = Values.NONE;
  private volatile boolean finished;
  private long steps;
  private transient volatile @Nullable LongConsumer growthListener;

  public Table(Recurrence recurrence, int maxTable) {
    this(recurrence, maxTable, STEPS_PER_PILE * Math.max(maxTable, DEFAULT_LIMIT));
  }

  Table(Recurrence recurrence, int maxTable, long stepCap) {
    this.recurrence = recurrence;
    this.largestSize = recurrence.largestPile(maxTable) + 1;
    this.stepCap = stepCap;
  }

  /** The values so far, without growing. */
  public Values current() {
    return values;
  }

  /** Values that cover the pile, if the limits allow any. */
  public Values reaching(long pile) {
    Values current = values;
    if (current.covers(pile)) {
      return current;
    }
    // One stage at a time, so that a thread that needs little does not wait for the whole table.
    while (canGrowTowards(pile)) {
      growOneStage(pile);
    }
    return values;
  }

  /** Whether {@link #reaching} may take long enough to be worth a task of its own. */
  public boolean isCostlyToReach(long pile) {
    int size = (int) Math.min(pile, largestSize);
    // Most periods show early, and nothing but trying tells.
    while (canGrowTowards(pile) && isCheap(Math.min(size, 4L * values.size() + 64))) {
      if (isCheap(size)) {
        return false;
      }
      growOneStage(pile);
    }
    return canGrowTowards(pile);
  }

  /** Why {@link #reaching} did not cover the pile, as in "ends at pile 99". */
  public String describeEnd(long pile) {
    if (isHopeless(pile)) {
      return "ends at pile " + (largestSize - 1);
    }
    return (values.size() == largestSize ? "ends at pile " : "meets its cap on steps at pile ")
        + (values.size() - 1)
        + (recurrence.mayRepeat() ? " with no period proved" : "");
  }

  private boolean canGrowTowards(long pile) {
    return !finished && !values.covers(pile) && !isHopeless(pile);
  }

  private boolean isHopeless(long pile) {
    return pile >= largestSize && !recurrence.mayRepeat();
  }

  private boolean isCheap(long size) {
    return recurrence.estimateSteps((int) size) < COSTLY_STEPS;
  }

  /** Has the listener told of the bytes that each later stage adds. */
  public void onGrowth(LongConsumer listener) {
    growthListener = listener;
  }

  public long bytes() {
    return (long) Integer.BYTES * values.size() + recurrence.bytes();
  }

  private synchronized void growOneStage(long pile) {
    if (!canGrowTowards(pile)) {
      return;
    }
    Values before = values;
    long wanted = Math.min(pile, largestSize) + 1;
    int size = (int) Math.min(largestSize, recurrence.nextSize(before.size(), wanted));
    int[] grown = Arrays.copyOf(before.known, size);
    steps += recurrence.extend(grown, before.size());
    values = Values.of(grown, recurrence.mayRepeat() ? recurrence.prove(grown) : null);
    finished = size == largestSize || steps > stepCap;
    LongConsumer listener = growthListener;
    if (listener != null) {
      listener.accept((long) Integer.BYTES * (values.size() - before.size()));
    }
  }
}
