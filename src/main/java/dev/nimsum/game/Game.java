package dev.nimsum.game;

import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One canonical rule set, with its table so far. Thread-safe, and equal by variant and params. The
 * caller has checked that no pile is negative.
 */
public abstract class Game implements Serializable {
  private static final long serialVersionUID = 1;

  private final String variant;
  private final @Nullable String params;

  protected Game(String variant, @Nullable String params) {
    this.variant = variant;
    this.params = params;
  }

  public final String variant() {
    return variant;
  }

  public final @Nullable String params() {
    return params;
  }

  public abstract SumKind sumKind();

  public final boolean hasGrundy() {
    return sumKind() == SumKind.XOR || sumKind() == SumKind.STAIRCASE;
  }

  /**
   * Is 0 exactly when the player to move loses: the Grundy value if the game has one, else 1 for a
   * win. Allocates nothing unless a table has to grow.
   *
   * @throws dev.nimsum.error.Rejection if the game has no such position, or it is past a limit
   */
  public abstract long evaluate(long[] piles, int from, int to);

  public final long evaluate(long[] piles) {
    return evaluate(piles, 0, piles.length);
  }

  /**
   * Adds the winning moves, in their fixed order, until the list is full.
   *
   * @param value what {@link #evaluate} gave for these piles
   */
  public final void winningMoves(long[] piles, int from, int to, long value, MoveList out) {
    if (value != 0) {
      addWinningMoves(piles, from, to, value, out);
    }
  }

  /** The first {@code limit} winning moves, in a new list. */
  public final MoveList winningMoves(long[] piles, int limit) {
    MoveList moves = new MoveList();
    moves.reset(limit);
    winningMoves(piles, 0, piles.length, evaluate(piles), moves);
    return moves;
  }

  protected abstract void addWinningMoves(long[] piles, int from, int to, long value, MoveList out);

  /** False if the player called {@code first} does not make the first move, so has none to name. */
  public boolean hasMoves() {
    return true;
  }

  /** False if the numbers of a position are not stones, so that no move can be given as a take. */
  public boolean takesStones() {
    return true;
  }

  public TakeSet takeSet() {
    return TakeSet.NONE;
  }

  /** Grades someone's move, or with null their claim that no move wins. */
  public final Grade grade(long[] piles, @Nullable Move move) {
    boolean won = evaluate(piles) != 0;
    if (move == null) {
      if (!won) {
        return Grade.LOST;
      }
      // In misère play a position with no move at all is won.
      return winningMoves(piles, 1).size() == 0 ? Grade.OPTIMAL : Grade.ILLEGAL;
    }
    if (move.lastPile() > piles.length) {
      return Grade.ILLEGAL;
    }
    Move made = move.withoutUnchanged(piles);
    if (made.size() == 0 || !isLegal(piles, made)) {
      return Grade.ILLEGAL;
    }
    if (!won) {
      return Grade.LOST;
    }
    return wins(piles, made) ? Grade.OPTIMAL : Grade.BLUNDER;
  }

  /** Whether the rules allow a move, all of whose piles exist. */
  protected abstract boolean isLegal(long[] piles, Move move);

  /** Whether a legal move leaves the opponent lost. */
  protected boolean wins(long[] piles, Move move) {
    return evaluate(play(piles, move)) == 0;
  }

  /** The piles after a legal move. */
  public long[] play(long[] piles, Move move) {
    return move.applyTo(piles);
  }

  /** What a legal move does, in words. */
  public String describe(long[] piles, Move move) {
    return move.describe(piles);
  }

  /** A few lines, however many piles there are, that say why the winner is who it is. */
  public abstract List<String> explain(long[] piles);

  /** The largest pile that can have an answer, whatever the limit on tables. */
  public long largestPile() {
    return Long.MAX_VALUE;
  }

  public int fewestPiles() {
    return 0;
  }

  public int mostPiles() {
    return Integer.MAX_VALUE;
  }

  public Symmetry symmetry() {
    return Symmetry.ORDER_AND_EMPTY_PILES;
  }

  /**
   * Changes one or more random piles so that the wanted outcome is likely, favouring no place among
   * them. It may fail or leave the range: the caller checks, and draws again. Doing nothing is
   * right for a game in which both outcomes are frequent.
   */
  public void shape(long[] piles, int count, boolean losing, Dice dice) {}

  /** The period of the values of single piles, if the table so far proves one. */
  public @Nullable Period period() {
    GrundyTable table = table();
    return table == null ? null : table.current().period();
  }

  /** As {@link #period}, once the table has grown to this pile or as far as the limits allow. */
  public final @Nullable Period periodWithin(long pile) {
    GrundyTable table = table();
    return table == null ? period() : table.reaching(pile).period();
  }

  /** The table in which the game looks up the values of piles, if it has one. */
  public @Nullable GrundyTable table() {
    return null;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Game game
        && variant.equals(game.variant)
        && Objects.equals(params, game.params);
  }

  @Override
  public final int hashCode() {
    return 31 * variant.hashCode() + Objects.hashCode(params);
  }

  /** The canonical {@code name} or {@code name:params}. */
  @Override
  public final String toString() {
    return params == null ? variant : variant + ":" + params;
  }
}
