package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A game in which a move changes one pile, so that a position's value is the XOR of its piles'. */
public abstract class AdditiveGame extends Game {
  private static final long serialVersionUID = 1;
  private static final int MOST_REDRAWN = 2048;

  protected AdditiveGame(String variant, @Nullable String params) {
    super(variant, params);
  }

  /**
   * The Grundy value of one pile.
   *
   * @throws Rejection if the pile is past a limit
   */
  public abstract long value(long pile);

  /** Adds, in order, the moves that turn a pile into something of the target value. */
  protected abstract void addMovesTo(long target, int index, long pile, MoveList out);

  /** Whether one move replaces the pile by these non-empty, ascending parts. */
  protected abstract boolean allows(long pile, long[] parts);

  /** One sentence on where the values of piles come from. */
  protected abstract String explainValues();

  @Override
  public final SumKind sumKind() {
    return SumKind.XOR;
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total ^= value(piles[i]);
    }
    return total;
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      addMovesTo(value(piles[i]) ^ value, i - from, piles[i], out);
    }
  }

  @Override
  protected final boolean isLegal(long[] piles, Move move) {
    long[] parts = move.parts();
    return parts != null && allows(piles[move.index()], parts);
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] values = Arrays.stream(piles).map(this::value).toArray();
    if (piles.length == 0) {
      return List.of("There is no pile and so no move: the player to move loses.");
    }
    return List.of(
        explainValues(),
        "Values: "
            + Explanations.list(piles.length, ", ", i -> "g(" + piles[i] + ") = " + values[i]),
        "XOR: " + Explanations.xor(values),
        Explanations.verdictOfXor(evaluate(piles)));
  }

  @Override
  public void shape(long[] piles, int count, boolean losing, Dice dice) {
    if (losing) {
      balance(piles, count, evaluate(piles, 0, count), dice);
    }
  }

  /**
   * Tries to turn an XOR of {@code total} into 0. Tables have few different values, so redrawing
   * one pile after another soon does. A game with a formula inverts that instead.
   */
  protected void balance(long[] piles, int count, long total, Dice dice) {
    long rest = total;
    for (int redrawn = 0; rest != 0 && redrawn < MOST_REDRAWN; redrawn++) {
      int index = dice.index(count);
      rest ^= value(piles[index]);
      piles[index] = dice.pile();
      rest ^= value(piles[index]);
    }
  }

  /** The stones that go if the pile becomes at most one smaller part; else not positive. */
  protected static long taken(long pile, long[] parts) {
    return parts.length > 1 ? -1 : pile - (parts.length == 0 ? 0 : parts[0]);
  }

  protected final void checkSize(long pile) {
    if (pile > largestPile()) {
      throw new Rejection(
          Reason.PILE_TOO_LARGE,
          "pile " + pile + " is too large for " + variant() + "; the largest is " + largestPile());
    }
  }
}
