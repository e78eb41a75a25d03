package dev.nimsum.game;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one position: its value and its winning moves. Each {@link LabelColumn} is
 * computed from it. A task reuses one label for all its rows, so that labeling allocates nothing.
 */
public final class Label {

  private final MoveList moves = new MoveList();
  private @Nullable Game game;
  private long[] piles = {};
  private int from;
  private int to;
  private long value;
  private boolean hasGrundy;

  /** The label of a whole array of piles, with up to {@code moveLimit} winning moves. */
  public static Label of(Game game, long[] piles, int moveLimit) {
    return new Label().at(game, piles, 0, piles.length).solve(moveLimit);
  }

  /** Points this label at a position, whose piles it does not copy. */
  public Label at(Game game, long[] piles, int from, int to) {
    this.game = game;
    this.piles = piles;
    this.from = from;
    this.to = to;
    return this;
  }

  /**
   * Finds the value of the position, and up to {@code moveLimit} of its winning moves.
   *
   * @throws dev.nimsum.error.Rejection if the game has no such position, or it is past a limit
   */
  public Label solve(int moveLimit) {
    return withValue(game().evaluate(piles, from, to), game().hasGrundy()).findMoves(moveLimit);
  }

  /** Finds up to {@code limit} winning moves of a position whose value is known. */
  public Label findMoves(int limit) {
    moves.reset(limit);
    if (limit > 0) {
      game().winningMoves(piles, from, to, value, moves);
    }
    return this;
  }

  /** Takes a value that is known: that of its position, or of a sum of rows, which has none. */
  public Label withValue(long value, boolean isGrundy) {
    this.value = value;
    hasGrundy = isGrundy;
    return this;
  }

  /** The game of the position. A sum has none. */
  public Game game() {
    return Objects.requireNonNull(game, "the label has no position");
  }

  /** A copy of the piles of the position. */
  public long[] piles() {
    return Arrays.copyOfRange(piles, from, to);
  }

  /** As {@link Game#evaluate} gives it. */
  public long value() {
    return value;
  }

  public boolean firstWins() {
    return value != 0;
  }

  public String winner() {
    return firstWins() ? "first" : "second";
  }

  /** Whether {@link #value} is a Grundy value. */
  public boolean hasGrundy() {
    return hasGrundy;
  }

  public @Nullable Long grundy() {
    return hasGrundy ? value : null;
  }

  public MoveList moves() {
    return moves;
  }
}
