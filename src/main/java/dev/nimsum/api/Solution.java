package dev.nimsum.api;

import dev.nimsum.error.UserError;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.solve.MoveList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** The answer to one position, in the terms of the {@code label} job's columns. Immutable. */
public final class Solution {
  private final Label label;
  private final boolean needsGrundy;

  Solution(Game game, long[] piles, boolean needsGrundy) {
    label = needsGrundy ? BatchOfOne.labelOf(game, piles) : BatchOfOne.winnerOf(game, piles);
    this.needsGrundy = needsGrundy;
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

  /**
   * The Grundy value, unless the game has none.
   *
   * @throws BadPositionException only {@linkplain Nimsum#withoutGrundy if it was left out}, and is
   *     past a limit
   */
  public OptionalLong grundy() {
    if (!label.hasGrundy()) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(needsGrundy ? label.value() : ask(1, Label::value));
  }

  /**
   * The first winning move, if there is one: {@code 2:3} leaves three stones in pile 2. On a board
   * it is the board after it.
   */
  public Optional<String> move() {
    return ask(1, fresh -> fresh.findMoves(MoveList.FIRST).moves().toList()).stream().findFirst();
  }

  /**
   * The winning moves in their fixed order.
   *
   * @param limit the most to list, at least 1; a huge pile may have billions
   */
  public List<String> moves(int limit) {
    return ask(limit, fresh -> fresh.findMoves(limit).moves().toList());
  }

  /**
   * The number of winning moves. This and the following throw {@link BadPositionException} past a
   * limit.
   */
  public long winningCount() {
    return ask(1, Label::winningCount);
  }

  /** The number of legal moves. */
  public long legalCount() {
    return ask(1, Label::legalCount);
  }

  /** The first {@code limit} legal moves, in their fixed order. */
  public List<Play> legalMoves(int limit) {
    return ask(limit, Label::legalMoves).moves().stream()
        .map(
            move ->
                new Play(
                    MoveText.of(move.move()),
                    move.isOnBoards() ? List.of() : Arrays.stream(move.piles()).boxed().toList(),
                    move.wins()))
        .toList();
  }

  /** The length of the game if the winner hurries and the loser delays. */
  public long plies() {
    return ask(1, Label::plies);
  }

  /** Each question gets a label of its own, since a label serves one thread. */
  private <T> T ask(int limit, Function<Label, T> question) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit on moves is " + limit + "; expected 1 or more");
    }
    try {
      return question.apply(label.copy(limit));
    } catch (UserError error) {
      throw JavaWording.failure(error);
    }
  }

  /** Why the winner is who it is, in a few lines for people; the wording may change. */
  @Override
  public String toString() {
    return ask(1, fresh -> String.join("\n", fresh.explain(needsGrundy)));
  }
}
