package dev.nimsum.game.builtin;

import dev.nimsum.game.SetParams;
import dev.nimsum.play.Game;
import dev.nimsum.play.TakeSet;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import dev.nimsum.theory.Period;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The subtraction game of L..R, however long that range is. */
final class TakeRange extends PileRules {
  private final long least;
  private final long most;

  TakeRange(long least, long most) {
    this.least = least;
    this.most = most;
  }

  static Game game(SetParams range, Limits limits) {
    long least = range.smallest();
    long most = range.largest();
    GameSpec spec = Subtraction.spec(range, new TakeRange(least, most), limits);
    return new Game(
        least == 1 ? new Bash(spec, most) : new Formula(spec, least, most), TakeSet.FINITE);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(pile - most, pile - least);
  }

  /** A pile of n has the value (n mod (L + R)) / L, so it needs no table. */
  private static final class Formula extends PileSolver {
    private static final int FEW_VALUES = 1024;

    private final long least;
    private final long most;

    /** Unsigned. */
    private final long period;

    Formula(GameSpec spec, long least, long most) {
      super(spec);
      this.least = least;
      this.most = most;
      period = least + most;
    }

    @Override
    public Period period() {
      return new Period(0, period);
    }

    private long residue(long pile) {
      return period < 0 ? pile : pile % period;
    }

    @Override
    protected long pileValue(long pile) {
      return residue(pile) / least;
    }

    /**
     * What a move can leave spans less than a period, so it meets at most two runs of one value.
     */
    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      long low = Math.max(0, pile - most);
      long high = pile - least;
      if (high < 0 || target > high / least || Long.compareUnsigned(target * least, period) >= 0) {
        return;
      }
      long offset = target * least;
      long length = offset > most ? period - offset : least;
      for (long start :
          LongStream.of(low - residue(low), high - residue(high)).distinct().toArray()) {
        if (offset <= high - start) {
          long first = start + offset;
          out.addAnyTake(
              index, pile, Math.max(low, first), first + Math.min(length - 1, high - first));
        }
      }
    }

    /** Each round of two moves takes one period off a single pile. */
    @Override
    public long plies(long[] piles) {
      long[] live = Arrays.stream(piles).filter(pile -> pile >= least).toArray();
      if (live.length != 1) {
        return super.plies(live);
      }
      return 2 * Long.divideUnsigned(live[0], period) + Math.min(1, pileValue(live[0]));
    }

    @Override
    protected String explainValues() {
      return "The value g of a pile is its size modulo %s, divided by %s and rounded down."
          .formatted(Long.toUnsignedString(period), least);
    }

    /** A short range has few values, which redrawing soon hits. */
    @Override
    protected void balance(long[] piles, int count, long total, Dice dice) {
      if (most / least < FEW_VALUES) {
        super.balance(piles, count, total, dice);
        return;
      }
      int index = dice.index(count);
      long pile = piles[index];
      piles[index] = pile + ((pileValue(pile) ^ total) - pileValue(pile)) * least;
    }
  }
}
