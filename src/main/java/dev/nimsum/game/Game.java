package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.Search;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rule set: a variant with its canonical params. Thread-safe, and equal by those two. The
 * caller has checked that no pile is negative.
 *
 * <p>A game states its rules once, in {@link #listOptions}. Legal moves, grades and winning moves
 * follow from that, and a game overrides them only to be faster. Most games extend {@link
 * PartGame}, {@link TableGame}, {@link AdditiveGame} or {@link PooledGame}, which supply more.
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

  /** How many indexes {@link #listOptions} takes. */
  protected int places(long[] piles) {
    return piles.length;
  }

  /** The first index from this one on that may have a move, for a game in which few do. */
  protected int nextPlace(long[] piles, int from) {
    return from;
  }

  /** Gives the position after every move, in an array that the sink may change. */
  protected void listPositions(long[] piles, Rules.Sink out) {
    PositionOptions.forEach(
        this,
        piles,
        move -> {
          long[] after = play(piles, move);
          out.accept(after, after.length);
        });
  }

  /** Brings equivalent positions into one form, in place, and returns how many numbers are left. */
  protected int normalize(long[] piles, int count) {
    return form.normalize(piles, count);
  }

  /** The position itself if it is valid, or else a valid one that is made from it. */
  public long[] legalize(long[] piles) {
    return piles;
  }

  /** False if {@link #legalize} may change a list of whole parts. */
  public boolean takesAnyList() {
    return true;
  }

  /** Rejects a list that is no position, for those who do not {@link #evaluate} it. */
  protected void checkPosition(long[] piles) {
    if (piles.length < form.fewestPiles() || piles.length > form.mostPiles()) {
      throw new Rejection(
          Reason.WRONG_PILE_COUNT,
          "%s takes from %s to %s numbers, but got %s"
              .formatted(variant, form.fewestPiles(), form.mostPiles(), piles.length));
    }
  }

  /** This thread's search through whole positions. */
  protected final int search(Search.Question question, long[] piles, int maxPositions) {
    Rules rules =
        (position, out) ->
            listPositions(position, (after, count) -> out.accept(after, normalize(after, count)));
    Search search =
        Search.ofThisThread(
            this,
            question,
            asked ->
                new Search.Task(toString(), rules, Search.WHOLE, asked, isMisere(), maxPositions));
    long[] start = piles.clone();
    return search.value(start, 0, normalize(start, start.length));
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

  /** Whether the player who cannot move wins. */
  public boolean isMisere() {
    return false;
  }

  /** Whether some of its moves are written as the position after them. */
  protected boolean writesPositions() {
    return false;
  }

  /** Whether its values come from a formula of the user's. */
  public boolean usesFormula() {
    return false;
  }

  /**
   * Tests that formula at the size of a position that has been evaluated. A label must not be given
   * without it.
   *
   * @return whether the formula was compared with the rules on this very position
   * @throws dev.nimsum.error.UsageException if they disagree
   * @throws Rejection if nothing can be compared
   */
  public boolean checkFormula(long[] piles, int from, int to, Scrutiny scrutiny) {
    return false;
  }

  public TakeSet takeSet() {
    return TakeSet.NONE;
  }

  /** The table in which the game looks up the values of piles, if it has one. */
  public @Nullable GrundyTable table() {
    return null;
  }

  /** Whether a few rows with piles up to this one are reason enough to build the table that far. */
  public boolean wantsTable(long pile, long rows) {
    return true;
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
    for (int index = 0; index < places(position) && !out.truncated(); index++) {
      for (Move move :
          FirstOptions.of(this, position, index, out.room(), option -> wins(position, option))) {
        out.add(move, takeOf(position, move));
      }
    }
  }

  /** Of a won position, with an empty list that only counts. */
  protected long countWinningMoves(long[] piles, int from, int to, long value, MoveList counter) {
    addWinningMoves(piles, from, to, value, counter);
    return counter.count();
  }

  /** The same for {@link Label#leastTake}. */
  protected long leastTake(long[] piles, int from, int to, long value, MoveList counter) {
    addWinningMoves(piles, from, to, value, counter);
    return counter.count() == 0 ? 0 : counter.leastTake();
  }

  /** The first legal move that starts at a pile, if there is one. */
  public final Optional<Move> firstMoveAt(long[] piles, int index) {
    return index < places(piles)
        ? FirstOptions.of(this, piles, index, 1, any -> true).stream().findFirst()
        : Optional.empty();
  }

  /** How many stones a move takes if it is a plain removal, else -1. */
  protected long takeOf(long[] piles, Move move) {
    return takesStones() && move.size() == 1 ? move.takeFrom(piles[move.index()]) : -1;
  }

  /** The number of legal moves. By default no move may be listed twice. */
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    return OptionCounter.count(this, Arrays.copyOfRange(piles, from, to));
  }

  /** The same for a game that may list a move twice. */
  protected final long countDistinctMoves(long[] piles, int from, int to, int maxPositions) {
    return OptionCounter.countDistinct(this, Arrays.copyOfRange(piles, from, to), maxPositions);
  }

  /** The length of the game if the winner hurries and the loser delays. */
  protected long plies(long[] piles, int maxPositions) {
    return search(Search.Question.PLIES, piles, maxPositions);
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
    Move made = MoveFinder.find(this, piles, move);
    if (made == null) {
      return Grade.ILLEGAL;
    }
    if (!won) {
      return Grade.LOST;
    }
    return wins(piles, made) ? Grade.OPTIMAL : Grade.BLUNDER;
  }

  /** Whether the rules allow a move, all of whose piles exist. */
  protected boolean isLegal(long[] piles, Move move) {
    return SoughtOption.isAt(this, piles, move.index(), move);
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
