package dev.nimsum.rules;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a game: what a position is, and which moves it has. They say nothing about who wins.
 * Thread-safe. No number of a position is negative.
 *
 * <p>Only {@link #listOptions} must be written. Most games extend {@link PileRules} or {@link
 * PartRules}, which tell solvers that the parts of a position do not interact.
 */
public abstract class Ruleset implements Serializable {
  private final PositionForm form;
  private final MoveStyle style;

  protected Ruleset(PositionForm form, MoveStyle style) {
    this.form = form;
    this.style = style;
  }

  public final PositionForm form() {
    return form;
  }

  public final MoveStyle style() {
    return style;
  }

  /** Gives every move of which the part at this index is the first to change. */
  public abstract void listOptions(long[] piles, int index, PositionOptions out);

  /** The piles after a legal move. Override it if a move changes more than it names. */
  public long[] play(long[] piles, Move move) {
    return move.applyTo(piles);
  }

  /** Rejects a row that is no position. What a move leads to is not checked. */
  public void check(long[] piles, int from, int to) {}

  /** The position itself if it is valid, or else a valid one that is made from it. */
  public long[] legalize(long[] piles) {
    return piles;
  }

  /**
   * What the user's problem wants printed for a position, given the {@code values} of any others;
   * null if these rules come with no such answer.
   */
  public @Nullable String answer(long[] piles, ToLongFunction<long[]> values) {
    return null;
  }

  // The rest follows from the options. A game overrides it only where they are too many to list.

  /** The first index from this one on that may have a move, or -1. */
  public int nextPlace(long[] piles, int from) {
    return from < form.parts().countIn(piles.length) ? from : -1;
  }

  /** Whether a move is legal, all of whose piles exist. */
  public boolean allows(long[] piles, Move move) {
    return !style.writesOnlyPositions() && SoughtOption.isAt(this, piles, move.index(), move);
  }

  /** The number of legal moves, or -1 if the rules may list one twice. */
  public long countMoves(long[] piles, int from, int to) {
    return OptionCounter.count(this, Arrays.copyOfRange(piles, from, to));
  }

  /** Gives where the moves of a position in standard form lead, in arrays that may be changed. */
  public void listPositions(long[] piles, OptionSink out) {
    PositionOptions.forEach(
        this,
        piles,
        move -> {
          long[] after = play(piles, move);
          out.accept(after, after.length);
        });
  }
}
