package dev.nimsum.game.rules;

import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Dice;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.Period;
import java.util.Arrays;

/** The subtraction game of 1..k, which needs no table however large k is. */
public final class Bash extends AdditiveGame {
  private final long most;

  public Bash(String params, long most) {
    super("subtraction", params);
    this.most = most;
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(pile - most, pile - 1);
  }

  /** The pile modulo {@code most + 1}, which need not fit a long. */
  static long residue(long pile, long most) {
    return pile <= most ? pile : pile % (most + 1);
  }

  /**
   * Adds the one removal of up to {@code most} stones that leaves this residue, if there is one.
   */
  static void addTakeTo(long target, long most, int index, long pile, MoveList out) {
    long take = residue(pile, most) - target;
    if (take < 0) {
      take = take + most + 1;
    }
    if (target <= most && take > 0 && take <= pile) {
      out.addTake(index, pile, pile - take);
    }
  }

  @Override
  public TakeSet takeSet() {
    return TakeSet.FINITE;
  }

  @Override
  public long value(long pile) {
    return residue(pile, most);
  }

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    addTakeTo(target, most, index, pile, out);
  }

  /** Each round of two moves takes one period off a single pile. */
  @Override
  protected long plies(long[] piles, int maxPositions) {
    long[] live = Arrays.stream(piles).filter(pile -> pile > 0).toArray();
    if (live.length != 1) {
      return Arrays.stream(live).allMatch(pile -> pile <= most)
          ? Nim.plies(live)
          : super.plies(live, maxPositions);
    }
    return 2 * Long.divideUnsigned(live[0], most + 1) + Math.min(1, value(live[0]));
  }

  /** The length is unsigned: it is 2^63 for the largest k. */
  @Override
  public Period periodWithin(long pile) {
    return new Period(0, most + 1);
  }

  @Override
  protected String explainValues() {
    return "The value g of a pile is its size modulo " + Long.toUnsignedString(most + 1) + ".";
  }

  @Override
  protected void balance(long[] piles, int count, long total, Dice dice) {
    int index = dice.index(count);
    piles[index] = withResidue(value(piles[index]) ^ total, piles[index], most);
  }

  /** The pile that has this residue and the quotient of the given one. */
  static long withResidue(long residue, long pile, long most) {
    return pile - residue(pile, most) + residue;
  }
}
