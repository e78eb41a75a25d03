package dev.nimsum.solve;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.theory.Period;
import org.jspecify.annotations.Nullable;

/**
 * Solves {@link dev.nimsum.rules.PileRules} whose theory gives both the value of a pile and its
 * moves to any other value. So no option is ever listed, and piles may be huge.
 */
public abstract class PileSolver extends SumSolver {
  private static final int MOST_REDRAWN = 2048;

  protected PileSolver(GameSpec spec) {
    super(spec);
  }

  /**
   * The Grundy value of one pile.
   *
   * @throws Rejection if it is past a limit
   */
  protected abstract long pileValue(long pile);

  /** Adds, in order, the moves that give a pile the target value. */
  protected abstract void addMovesTo(long target, int index, long pile, MoveList out);

  /** The period of the piles' values, if the formula shows one. */
  public @Nullable Period period() {
    return null;
  }

  @Override
  protected final long partValue(long[] numbers, int from, int to) {
    return pileValue(numbers[from]);
  }

  @Override
  public long value(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total ^= pileValue(piles[i]);
    }
    return total;
  }

  @Override
  public final @Nullable SmallPiles smallPiles() {
    try {
      return pileValue(0) == 0 ? new SmallPiles(this::pileValue, SmallPiles.EVERY_PILE) : null;
    } catch (Rejection pastLimit) {
      return null;
    }
  }

  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      addMovesTo(pileValue(piles[i]) ^ value, i - from, piles[i], out);
    }
  }

  @Override
  public final void steer(long[] piles, int count, boolean losing, Dice dice) {
    if (losing) {
      balance(piles, count, value(piles, 0, count), dice);
    }
  }

  /**
   * Tries to turn an XOR of {@code total} into 0. Where there are few different values, redrawing
   * one pile after another soon does. A game with many inverts its formula instead.
   */
  protected void balance(long[] piles, int count, long total, Dice dice) {
    long rest = total;
    for (int redrawn = 0; rest != 0 && redrawn < MOST_REDRAWN; redrawn++) {
      int index = dice.index(count);
      rest ^= pileValue(piles[index]);
      piles[index] = dice.pile();
      rest ^= pileValue(piles[index]);
    }
  }

  protected final void checkSize(long pile, long largest) {
    if (pile > largest) {
      throw new Rejection(
          Reason.PILE_TOO_LARGE,
          "pile %s is too large for %s; the largest is %s"
              .formatted(pile, spec().variant(), largest));
    }
  }
}
