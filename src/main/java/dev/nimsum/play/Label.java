package dev.nimsum.play;

import dev.nimsum.error.Rejection;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.MoveList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one position: its value and its winning moves. Each label column is computed
 * from it. A task reuses one label for all its rows, so that labeling allocates nothing.
 */
public final class Label {

  private final MoveList moves = new MoveList();
  private @Nullable Game game;
  private long[] piles = {};
  private int from;
  private int to;
  private long value;
  private boolean hasGrundy;

  /** If not, the value is a 1 that may stand for any Grundy value but 0. */
  private boolean isExact;

  private final int maxMoves;
  private @Nullable MoveList counter;
  private LegalMove.@Nullable Listing legalMoves;

  /** A label that lists no more than one legal move. */
  public Label() {
    this(1);
  }

  public Label(int maxMoves) {
    this.maxMoves = maxMoves;
  }

  /** Points this label at a position, whose piles it does not copy. */
  public Label at(Game game, long[] piles, int from, int to) {
    this.game = game;
    this.piles = piles;
    this.from = from;
    this.to = to;
    legalMoves = null;
    return this;
  }

  /**
   * Finds up to {@code limit} winning moves, or {@link MoveList#FIRST}, once the value is known.
   */
  public Label findMoves(int limit) {
    moves.reset(limit);
    if (limit != 0 && value != 0) {
      game().solver().addWinningMoves(piles, from, to, value, moves);
    }
    return this;
  }

  /** Takes a value that is known: that of its position, or of a sum of rows, which has none. */
  public Label withValue(long value, boolean isGrundy) {
    this.value = value;
    hasGrundy = isGrundy;
    isExact = true;
    return this;
  }

  /** Takes what {@link Game#evaluateWinner} gives for its position. */
  public Label withWinValue(long winValue) {
    withValue(winValue, game().hasGrundy());
    isExact = winValue != 1 || !hasGrundy;
    return this;
  }

  /** One of the same position and value, for another thread or another limit on legal moves. */
  public Label copy(int maxMoves) {
    Label copy = new Label(maxMoves).at(game(), piles(), 0, to - from);
    return isExact ? copy.withValue(value, hasGrundy) : copy.withWinValue(value);
  }

  /** The game of the position. A sum has none. */
  public Game game() {
    return Objects.requireNonNull(game, "the label has no position");
  }

  /** A copy of the piles of the position. */
  public long[] piles() {
    return Arrays.copyOfRange(piles, from, to);
  }

  /**
   * As {@link Game#evaluate} gives it. If only the winner was asked for, it is worked out now.
   *
   * @throws Rejection if that is past a limit
   */
  public long value() {
    if (!isExact) {
      withValue(game().evaluate(piles, from, to), true);
    }
    return value;
  }

  public boolean firstWins() {
    return value != 0;
  }

  public String winner() {
    return winner(firstWins());
  }

  public static String winner(boolean firstWins) {
    return firstWins ? "first" : "second";
  }

  /** Whether {@link #value} is a Grundy value. */
  public boolean hasGrundy() {
    return hasGrundy;
  }

  /** The {@link #value}, if it is one. */
  public @Nullable Long grundy() {
    return hasGrundy ? value() : null;
  }

  /** The same, but null rather than work it out. */
  public @Nullable Long knownGrundy() {
    return isExact ? grundy() : null;
  }

  public MoveList moves() {
    return moves;
  }

  /** This and the following are worked out when they are asked for, and may reject the position. */
  public long winningCount() {
    return value == 0 ? 0 : game().solver().countWinningMoves(piles, from, to, value, counter());
  }

  private MoveList counter() {
    if (counter == null) {
      counter = new MoveList();
    }
    counter.startCounting();
    return counter;
  }

  /**
   * The fewest stones that a winning move takes from one pile; 0 if no move wins, -1 if only others
   * do.
   */
  public long leastTake() {
    return value == 0 ? 0 : game().solver().leastTake(piles, from, to, value, counter());
  }

  public long legalCount() {
    return MoveCounter.count(game().solver().spec(), piles, from, to);
  }

  public LegalMove.Listing legalMoves() {
    if (legalMoves == null) {
      legalMoves = LegalMove.list(game(), piles(), firstWins(), maxMoves);
    }
    return legalMoves;
  }

  public long plies() {
    return game().solver().plies(piles());
  }

  /** Why the winner is who it is. A solver's reasons may need the Grundy value. */
  public List<String> explain(boolean mayUseGrundy) {
    if (mayUseGrundy || !hasGrundy) {
      return game().solver().explain(piles());
    }
    return List.of(
        firstWins() ? "A move leaves the opponent lost." : "No move leaves the opponent lost.",
        Explanations.verdict(value));
  }

  /**
   * The first winning move as text, "none", or null if there are too many moves to look through.
   */
  public @Nullable String tryFirstMove() {
    try {
      return findMoves(MoveList.FIRST).moves.size() == 0 ? "none" : moves.toString(0);
    } catch (Rejection tooMany) {
      return null;
    }
  }
}
