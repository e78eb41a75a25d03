package dev.nimsum.game.file;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.search.ThreadCache;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far the formula of one list of params is tested. Each row calls for some probes,
 * which follow from that row alone; remembering them only saves time. So whether a job finds a
 * disagreement depends on neither the order of its rows nor its tasks.
 */
final class FormulaCheck implements Serializable {
  /** One row in 2^6 is probed. One in 2^12 and one in 2^18 get as many times the moves. */
  private static final int SHARE_BITS = 6;

  private static final int RAREST_BITS = 18;

  /** A row that is probed this far has its params surveyed deeply too. */
  private static final long DEEP_MOVES = 1 << 11;

  /** A part whose numbers take so few bits together is always probed, and its result is kept. */
  private static final int SMALL_BITS = 12;

  private static final long SMALL_MOVES = 1 << 13;

  /** A row with more parts shares the moves of this many among them. */
  private static final int USUAL_PARTS = 8;

  private static final long FEWEST_MOVES = 32;
  private static final long MIX = 0x9e3779b97f4a7c15L;

  private final RuleCalls calls;
  private final boolean isWhole;
  private final int width;
  private final boolean zeroIsNoPart;
  private final long seed;
  private final int bitsEach;
  private final Survey usual;
  private volatile @Nullable Survey deep;

  /** Throws a {@link dev.nimsum.error.UsageException} if the formula is wrong before any row. */
  FormulaCheck(RuleCalls calls, boolean zeroIsNoPart) {
    this.calls = calls;
    this.zeroIsNoPart = zeroIsNoPart;
    isWhole = calls.parts().isWhole();
    width = calls.parts().step();
    seed = Arrays.hashCode(calls.numbers());
    bitsEach = SMALL_BITS / width;
    Survey quick =
        calls.params() == null ? null : new Survey(this, calls, zeroIsNoPart, Survey.Depth.QUICK);
    usual = quick != null && quick.hasCompared() ? quick : deep();
  }

  Probe probe() {
    return ThreadCache.get(this, Probe.class, () -> new Probe(calls, zeroIsNoPart));
  }

  private synchronized Survey deep() {
    Survey known = deep;
    if (known == null) {
      known = new Survey(this, calls, zeroIsNoPart, Survey.Depth.DEEP);
      deep = known;
    }
    return known;
  }

  /** As {@link dev.nimsum.solve.Unproven#check}. */
  boolean checkRow(long[] piles, int from, int to, Scrutiny scrutiny) {
    long hash = seed;
    long largest = 0;
    for (int i = from; i < to; i++) {
      hash = (Long.rotateLeft(hash, 23) + piles[i]) * MIX;
      largest = Math.max(largest, piles[i]);
    }
    int bits = Math.min(RAREST_BITS, Long.numberOfLeadingZeros((hash ^ hash >>> 32) * MIX + MIX));
    long moves = Math.max(scrutiny.moves(), (1L << (bits - bits % SHARE_BITS)) / 2);
    boolean isChecked =
        probeParts(piles, from, to, usual.hasCompared() ? moves : Math.max(moves, SMALL_MOVES));
    if (!isChecked && !usual.hasCompared()) {
      throw new Rejection(
          Reason.UNCHECKED_FORMULA,
          "the formula of %s could not be compared with its rules, which fail or loop for long before a move; let them get to their moves directly"
              .formatted(Rejection.quote(calls.toString())));
    }
    usual.reach(largest, to - from);
    if (moves >= DEEP_MOVES) {
      deep().reach(largest, to - from);
    }
    return isChecked;
  }

  /** Returns whether all of them were compared. */
  private boolean probeParts(long[] piles, int from, int to, long moves) {
    if (isWhole) {
      return moves > 0 && isCompared(piles, from, to, moves);
    }
    long each =
        moves == 0
            ? 0
            : Math.max(
                FEWEST_MOVES, moves * USUAL_PARTS / Math.max(USUAL_PARTS, (to - from) / width));
    Probe.Result[] known = null;
    boolean all = true;
    for (int at = from; at < to; at += width) {
      int index = each > SMALL_MOVES ? -1 : smallIndex(piles, at);
      if (index < 0) {
        all &= each > 0 && isCompared(piles, at, at + width, each);
        continue;
      }
      if (known == null) {
        known = ThreadCache.get(this, Probe.Result.class, () -> new Probe.Result[1 << SMALL_BITS]);
      }
      if (known[index] == null) {
        known[index] =
            probe()
                .compare(Arrays.copyOfRange(piles, at, at + width), SMALL_MOVES, Probe.Subject.ROW);
      }
      all &= known[index] != Probe.Result.NOTHING;
    }
    return all;
  }

  private boolean isCompared(long[] piles, int from, int to, long moves) {
    return probe().compare(Arrays.copyOfRange(piles, from, to), moves, Probe.Subject.ROW)
        != Probe.Result.NOTHING;
  }

  /** A number below 2^SMALL_BITS that stands for a small part, or -1. */
  private int smallIndex(long[] piles, int at) {
    int index = 0;
    for (int i = at; i < at + width; i++) {
      if (piles[i] >> bitsEach != 0) {
        return -1;
      }
      index = index << bitsEach | (int) piles[i];
    }
    return index;
  }
}
