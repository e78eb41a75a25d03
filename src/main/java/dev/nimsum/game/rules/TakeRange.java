package dev.nimsum.game.rules;

import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Game;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.TakeSet;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The subtraction game of L..R. A pile of n has the value (n mod (L + R)) / L, so it needs no
 * table.
 */
public final class TakeRange extends AdditiveGame {
  private final long least;
  private final long most;

  /** Unsigned. */
  private final long period;

  /**
   * The same game from its list of moves, or null if that is too long. It is made only on demand.
   */
  private final @Nullable Listed listed;

  private transient volatile @Nullable Game tabled;

  /** Makes a game. */
  public interface Listed extends Supplier<Game>, Serializable {}

  public TakeRange(String params, long least, long most, @Nullable Listed listed) {
    super("subtraction", params);
    this.least = least;
    this.most = most;
    this.listed = listed;
    period = least + most;
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(pile - most, pile - least);
  }

  @Override
  public TakeSet takeSet() {
    return TakeSet.FINITE;
  }

  private long residue(long pile) {
    return period < 0 ? pile : pile % period;
  }

  @Override
  public long value(long pile) {
    return residue(pile) / least;
  }

  /** What a move can leave spans less than a period, so it meets at most two runs of one value. */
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
  protected long plies(long[] piles, int maxPositions) {
    long[] live = Arrays.stream(piles).filter(pile -> pile >= least).toArray();
    if (live.length != 1) {
      return super.plies(live, maxPositions);
    }
    return 2 * Long.divideUnsigned(live[0], period) + Math.min(1, value(live[0]));
  }

  /** Generated rows depend on whether a table shows the period, so a set that has one asks it. */
  @Override
  public @Nullable Period periodWithin(long pile) {
    if (listed == null) {
      return new Period(0, period);
    }
    Game game = Objects.requireNonNullElseGet(tabled, listed);
    tabled = game;
    Period shown = game.periodWithin(pile);
    return shown == null && pile > GrundyTable.LARGEST_LIMIT ? new Period(0, period) : shown;
  }

  @Override
  protected String explainValues() {
    return "The value g of a pile is its size modulo %s, divided by %s and rounded down."
        .formatted(Long.toUnsignedString(period), least);
  }

  /** A short range has few values, which redrawing soon hits. */
  @Override
  protected void balance(long[] piles, int count, long total, Dice dice) {
    if (listed != null) {
      super.balance(piles, count, total, dice);
      return;
    }
    int index = dice.index(count);
    long pile = piles[index];
    piles[index] = pile + ((value(pile) ^ total) - value(pile)) * least;
  }
}
