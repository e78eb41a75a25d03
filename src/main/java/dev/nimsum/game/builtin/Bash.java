package dev.nimsum.game.builtin;

import dev.nimsum.game.SetParams;
import dev.nimsum.game.Variant;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import dev.nimsum.theory.Period;
import java.util.Arrays;

/** Solves the {@link TakeRange} of 1..k, in which a pile plays as its size modulo k + 1. */
public final class Bash extends PileSolver {
  public static final Variant VARIANT =
      Variant.parameterized(
          "bash:K",
          "4",
          "another name for subtraction:1..K",
          Variant.ANY_PILE,
          (most, user) -> Subtraction.game(SetParams.parseBound(most), user.limits()));

  private final long most;

  Bash(GameSpec spec, long most) {
    super(spec);
    this.most = most;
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
  protected long pileValue(long pile) {
    return residue(pile, most);
  }

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    addTakeTo(target, most, index, pile, out);
  }

  /** Each round of two moves takes one period off a single pile. */
  @Override
  public long plies(long[] piles) {
    long[] live = Arrays.stream(piles).filter(pile -> pile > 0).toArray();
    if (live.length != 1) {
      return Arrays.stream(live).allMatch(pile -> pile <= most)
          ? Nim.plies(live)
          : super.plies(live);
    }
    return 2 * Long.divideUnsigned(live[0], most + 1) + Math.min(1, pileValue(live[0]));
  }

  /** The length is unsigned: it is 2^63 for the largest k. */
  @Override
  public Period period() {
    return new Period(0, most + 1);
  }

  @Override
  protected String explainValues() {
    return "The value g of a pile is its size modulo " + Long.toUnsignedString(most + 1) + ".";
  }

  @Override
  protected void balance(long[] piles, int count, long total, Dice dice) {
    int index = dice.index(count);
    piles[index] = withResidue(pileValue(piles[index]) ^ total, piles[index], most);
  }

  /** The pile that has this residue and the quotient of the given one. */
  static long withResidue(long residue, long pile, long most) {
    return pile - residue(pile, most) + residue;
  }
}
