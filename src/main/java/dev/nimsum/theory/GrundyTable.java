package dev.nimsum.theory;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The values of single piles, grown on demand until a period is proved or a limit is met. Where it
 * ends depends on the recurrence and the limit alone, never on the order of requests, so it may
 * forget its values whenever {@link TableMemory} needs the room. Thread-safe.
 */
public final class GrundyTable implements Serializable {
  public static final int DEFAULT_LIMIT = 1 << 21;
  public static final int LARGEST_LIMIT = 1 << 29;

  /** The cap on steps is this for each pile of the limit, or of the default if that is larger. */
  private static final long STEPS_PER_PILE = 1 << 15;

  private static final long COSTLY_STEPS = 200_000_000;

  private final Recurrence recurrence;
  private final int largestSize;
  private final long stepCap;
  private volatile Values values = Values.NONE;
  private transient volatile boolean hasForgotten;
  private transient TableMemory.@Nullable Lease lease;

  public GrundyTable(Recurrence recurrence, int maxTable) {
    this(recurrence, maxTable, STEPS_PER_PILE * Math.max(maxTable, DEFAULT_LIMIT));
  }

  GrundyTable(Recurrence recurrence, int maxTable, long stepCap) {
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
    Values reached = values;
    // One stage at a time, so that a thread that needs little does not wait for the whole table.
    while (canGrow(reached, pile)) {
      reached = growOneStage(reached, pile);
    }
    return reached;
  }

  /**
   * Values that cover the pile.
   *
   * @param game what the message calls the game
   * @throws Rejection if the limits allow none
   */
  public Values covering(long pile, Object game) {
    Values reached = reaching(pile);
    if (!reached.covers(pile)) {
      throw new Rejection(
          Reason.TABLE_LIMIT,
          Message.of(
              "pile %s is past the table of %s, which %s; %s",
              pile, Rejection.quote(game.toString()), describeEnd(reached, pile), advise(pile)));
    }
    return reached;
  }

  /** Whether {@link #reaching} may take long enough to be worth a task of its own. */
  public boolean isCostlyToReach(long pile) {
    int size = sizeFor(pile);
    Values reached = values;
    // Most periods show early, and nothing but trying tells.
    while (canGrow(reached, pile) && isCheap(Math.min(size, 4L * reached.size() + 64))) {
      if (isCheap(size)) {
        return false;
      }
      reached = growOneStage(reached, pile);
    }
    return canGrow(reached, pile);
  }

  /** Why what {@link #reaching} gave does not cover the pile, as in "ends at pile 99". */
  String describeEnd(Values reached, long pile) {
    if (isHopeless(pile)) {
      return "ends at pile " + (largestSize - 1);
    }
    return (reached.size() == largestSize ? "ends at pile " : "meets its cap on steps at pile ")
        + (reached.size() - 1)
        + (recurrence.mayRepeat() ? " with no period proved" : "");
  }

  /** What can be done about a pile that this table cannot reach, within the limits allowed. */
  Message advise(long pile) {
    Message most = Message.of("%s is at most %s", Setting.MAX_TABLE, LARGEST_LIMIT);
    if (largestSize > LARGEST_LIMIT) {
      return Message.of("no table goes further, as %s", most);
    }
    if (pile <= LARGEST_LIMIT) {
      return Message.of("raise %s to go further", Setting.MAX_TABLE);
    }
    return Message.of(
        "no table holds so large a pile, as %s%s",
        most, recurrence.mayRepeat() ? ", but a longer one may prove a period" : "");
  }

  /** The memory of the values that reach this pile: exact if they are here, else a guess. */
  public long bytesToReach(long pile) {
    Values current = values;
    return canGrow(current, pile) ? (long) Short.BYTES * sizeFor(pile) : current.bytes();
  }

  /** The memory that the rules themselves take, where it can be much. */
  public long bytesOfRules() {
    return recurrence.bytes();
  }

  private int sizeFor(long pile) {
    return (int) Math.min(pile, largestSize);
  }

  private boolean canGrow(Values from, long pile) {
    return !from.covers(pile)
        && from.size() < largestSize
        && from.steps <= stepCap
        && !isHopeless(pile);
  }

  private boolean isHopeless(long pile) {
    return pile >= largestSize && !recurrence.mayRepeat();
  }

  private boolean isCheap(long size) {
    return recurrence.estimateSteps((int) size) < COSTLY_STEPS;
  }

  /** Goes on from the caller's values if they were forgotten meanwhile, so that it always ends. */
  private synchronized Values growOneStage(Values reached, long pile) {
    Values shared = values;
    Values before = shared.period() != null || shared.size() > reached.size() ? shared : reached;
    if (!canGrow(before, pile)) {
      return before;
    }
    long wanted = sizeFor(pile) + 1L;
    int[] grown =
        before.unpack((int) Math.min(largestSize, recurrence.nextSize(before.size(), wanted)));
    long steps = before.steps + recurrence.extend(grown, before.size());
    Values after = Values.of(grown, recurrence.mayRepeat() ? recurrence.prove(grown) : null, steps);
    remember(after);
    return after;
  }

  private void remember(Values known) {
    if (lease != null) {
      lease.release();
    }
    values = known;
    TableMemory memory = known.isLarge() || hasForgotten ? TableMemory.MAIN : TableMemory.NURSERY;
    double cost = (double) known.size() + (double) recurrence.estimateSteps(known.size());
    lease = memory.admit(this, known.bytes(), cost);
  }

  /** Takes no lock, since the table may be growing. */
  void forget() {
    hasForgotten = true;
    values = Values.NONE;
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    remember(values);
  }
}
