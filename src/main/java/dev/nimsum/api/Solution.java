package dev.nimsum.api;

import dev.nimsum.game.Game;
import dev.nimsum.game.Label;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The answer to one position, in the terms of the {@code label} job's columns. Immutable. */
public final class Solution {
  private final Label label;

  Solution(Game game, long[] piles) {
    label = Label.of(game, piles, 0);
  }

  /** The variant's canonical name. */
  public String variant() {
    return label.game().variant();
  }

  /** The variant's canonical params, if it has any. */
  public Optional<String> params() {
    return Optional.ofNullable(label.game().params());
  }

  /** Who wins with perfect play. */
  public Winner winner() {
    return label.firstWins() ? Winner.FIRST : Winner.SECOND;
  }

  /** The Grundy value, unless the game has none. */
  public OptionalLong grundy() {
    return label.hasGrundy() ? OptionalLong.of(label.value()) : OptionalLong.empty();
  }

  /** The first winning move, if there is one: {@code 2:3} leaves three stones in pile 2. */
  public Optional<String> move() {
    return moves(1).stream().findFirst();
  }

  /**
   * The winning moves in their fixed order.
   *
   * @param limit the most to list, at least 1; a huge pile may have billions
   */
  public List<String> moves(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit on moves is " + limit + "; expected 1 or more");
    }
    return Label.of(label.game(), label.piles(), limit).moves().toList();
  }

  /** Why the winner is who it is, in a few lines for people; the wording may change. */
  @Override
  public String toString() {
    return String.join("\n", label.game().explain(label.piles()));
  }
}
