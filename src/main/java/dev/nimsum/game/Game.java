package dev.nimsum.game;

import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rule set: a variant with its canonical params. Thread-safe, and equal by those two. The
 * caller has checked that no pile is negative.
 *
 * <p>A game states its rules once, in {@link #listOptions}. Legal moves, grades and winning moves
 * follow from that, and a game overrides them only to be faster. Most games extend {@link
 * TableGame}, {@link AdditiveGame} or {@link PooledGame}, which supply more.
 */
public abstract class Game implements Serializable {
  private final String variant;
  private final @Nullable String params;
  private final SumKind sumKind;
  private final PositionForm form;

  protected Game(String variant, @Nullable String params, SumKind sumKind, PositionForm form) {
    this.variant = variant;
    this.params = params;
    this.sumKind = sumKind;
    this.form = form;
  }

  /** The rules: gives every move of which the pile at this index is the first to change. */
  protected abstract void listOptions(long[] piles, int index, PositionOptions out);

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

  /** A few lines, however many piles there are, that say why the winner is who it is. */
  public abstract List<String> explain(long[] piles);

  public final String variant() {
    return variant;
  }

  public final @Nullable String params() {
    return params;
  }

  public final SumKind sumKind() {
    return sumKind;
  }

  public final PositionForm form() {
    return form;
  }

  public final boolean hasGrundy() {
    return sumKind == SumKind.XOR || sumKind == SumKind.STAIRCASE;
  }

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

  /** The table in which the game looks up the values of piles, if it has one. */
  public @Nullable GrundyTable table() {
    return null;
  }

  /** The period of the values of single piles, if a table that reaches this pile proves one. */
  public @Nullable Period periodWithin(long pile) {
    GrundyTable table = table();
    return table == null ? null : table.reaching(pile).period();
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

  /** Tries every option. A game that takes large piles constructs its winning moves instead. */
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    long[] position = Arrays.copyOfRange(piles, from, to);
    for (int index = 0; index < position.length && !out.truncated(); index++) {
      for (Move move : PositionOptions.list(this, position, index)) {
        if (wins(position, move)) {
          out.add(move, takesStones() ? move.takeFrom(position[index]) : -1);
        }
      }
    }
  }

  /** Grades someone's move, or with null their claim that no move wins. */
  public final Grade grade(long[] piles, @Nullable Move move) {
    boolean won = evaluate(piles) != 0;
    if (move == null) {
      if (!won) {
        return Grade.LOST;
      }
      // In misère play a position with no move at all is won.
      return Label.of(this, piles, 1).moves().size() == 0 ? Grade.OPTIMAL : Grade.ILLEGAL;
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
  protected boolean isLegal(long[] piles, Move move) {
    return PositionOptions.include(this, piles, move);
  }

  /** Whether a legal move leaves the opponent lost. */
  protected boolean wins(long[] piles, Move move) {
    return evaluate(play(piles, move)) == 0;
  }

  /** The piles after a legal move. Override it if a move changes more than its text names. */
  public long[] play(long[] piles, Move move) {
    return move.applyTo(piles);
  }

  /** What a legal move does, in words. */
  public String describe(long[] piles, Move move) {
    return move.describe(piles);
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
