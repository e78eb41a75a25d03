package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.Runaway;
import dev.nimsum.theory.Mex;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tests a formula one move deep, for one thread: a position's value must be the least that none of
 * its options has. If only some options can be listed, none of them may have that value.
 *
 * <p>A probe cuts the rules off, which may leave their fields in any state, and setting fields up
 * can take long. So it keeps instances that answer no row, and believes only a disagreement that
 * new ones repeat.
 */
final class Probe {
  private static final int STEPS_A_MOVE = 4;

  /** Options get more steps if the formula needs many, but no more than this in all. */
  private static final long MOST_EXTRA_STEPS = 1 << 20;

  /** How much may be expected of the formula on a position. */
  enum Subject {
    /** It has answered this one, however long that took. */
    ROW,
    /** It must not overflow here. */
    NO_LARGER_THAN_A_ROW,
    /** This may lie outside what the game is meant for. */
    ANY
  }

  /** What a probe came to, if it found no disagreement. */
  enum Result {
    /** The rules failed, or gave no move within their steps. */
    NOTHING,
    NO_MOVE,
    SOME_MOVES,
    ALL_MOVES;

    boolean isComplete() {
      return this == NO_MOVE || this == ALL_MOVES;
    }

    boolean hasMoves() {
      return this == SOME_MOVES || this == ALL_MOVES;
    }
  }

  private final RuleCalls calls;
  private final boolean isWhole;
  private final int width;
  private final boolean zeroIsNoPart;
  private final Meter meter = Meter.ofThisThread();
  private RuleRunner.@Nullable Instance lister;
  private RuleRunner.@Nullable Instance valuer;

  // The position in hand, and what its options have shown.
  private final Mex mex = new Mex();
  private final long[] part;
  private long value;
  private long mostMoves;
  private long moves;
  private long @Nullable [] sameValue;
  private long @Nullable [] winningMove;
  private @Nullable String disagreement;

  Probe(RuleCalls calls, boolean zeroIsNoPart) {
    this.calls = calls;
    this.zeroIsNoPart = zeroIsNoPart;
    isWhole = calls.parts().isWhole();
    width = calls.parts().step();
    part = new long[width];
  }

  /** The options that the last probe has looked at. */
  long moves() {
    return moves;
  }

  /**
   * Probes a part, or a whole position.
   *
   * @throws UsageException if the formula disagrees with the rules
   */
  Result compare(long[] position, long most, Subject subject) {
    Result result = confirmed(position, most, subject);
    long[] lost = winningMove;
    if (lost != null) {
      // A few moves can refute that a position is lost, but never that it is won.
      long listed = moves;
      confirmed(lost, most, Subject.ANY);
      moves += listed;
    }
    return result;
  }

  private Result confirmed(long[] position, long most, Subject subject) {
    Result result = attempt(position, most, subject);
    if (disagreement != null) {
      dropInstances();
      result = attempt(position, most, subject);
    }
    if (disagreement != null) {
      throw calls.wrongFormula(
          "is wrong at or next to %s: it gives %s, %s"
              .formatted(Rejection.show(position), calls.spell(value), disagreement));
    }
    return result;
  }

  private Result attempt(long[] position, long most, Subject subject) {
    mostMoves = most;
    moves = 0;
    mex.clear();
    sameValue = null;
    winningMove = null;
    disagreement = null;
    if (zeroIsNoPart && position[0] == 0) {
      return Result.NO_MOVE;
    }
    try {
      long allowed =
          subject == Subject.ROW
              ? calls.runner().mostSteps()
              : STEPS_A_MOVE * STEPS_A_MOVE * most + 1024;
      long left = meter.ration(allowed, () -> value = formula(position));
      if (left < 0) {
        return Result.NOTHING;
      }
      if (value < 0) {
        boolean isOverflow = subject != Subject.ANY && Arrays.stream(position).allMatch(n -> n > 0);
        disagreement = isOverflow ? "and no value is negative" : null;
        return Result.NOTHING;
      }
      long extra = Math.min(MOST_EXTRA_STEPS, most * (allowed - left));
      return conclude(meter.ration(STEPS_A_MOVE * most + extra, () -> list(position)) >= 0);
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      // Rules need not work at the sizes that a formula answers, nor it beyond the rows.
      return Result.NOTHING;
    } catch (OutOfMemoryError full) {
      dropInstances();
      return Result.NOTHING;
    }
  }

  private Result conclude(boolean isComplete) {
    if (sameValue != null) {
      disagreement = "and the same after the move to " + Rejection.show(sameValue);
    } else if (isComplete && mex.value() < value) {
      disagreement = "but what it gives after each move makes that " + calls.spell(mex.value());
    }
    if (moves == 0) {
      return isComplete ? Result.NO_MOVE : Result.NOTHING;
    }
    return isComplete || winningMove != null ? Result.ALL_MOVES : Result.SOME_MOVES;
  }

  private void list(long[] position) {
    if (lister == null) {
      lister = calls.runner().newInstance();
    }
    var unused =
        calls
            .runner()
            .invoke(
                lister,
                RuleRunner.Section.SOME_MOVES,
                new Argument.OfNumbers(position, this::judge));
  }

  private void judge(long[] option, int count) {
    long after = isWhole ? formula(Arrays.copyOf(option, count)) : 0;
    for (int at = 0; !isWhole && at < count; at += width) {
      System.arraycopy(option, at, part, 0, width);
      long own = zeroIsNoPart && part[0] == 0 ? 0 : formula(part);
      if (own < 0) {
        // Like a formula that throws, it says nothing about this option, nor so about all of them.
        meter.left = -1;
        return;
      }
      after ^= own;
    }
    if (isWhole && after == 0 && value != 0) {
      winningMove = Arrays.copyOf(option, count);
    } else if (after == value && (!isWhole || value == 0)) {
      sameValue = Arrays.copyOf(option, count);
    }
    // So few moves leave a smaller value out anyway.
    if (after <= mostMoves) {
      mex.add((int) after);
    }
    if (++moves > mostMoves || sameValue != null || winningMove != null) {
      meter.left = -1;
    }
  }

  private long formula(long[] position) {
    if (valuer == null) {
      valuer = calls.runner().newInstance();
    }
    return calls.formula(valuer, position);
  }

  private void dropInstances() {
    lister = null;
    valuer = null;
  }
}
