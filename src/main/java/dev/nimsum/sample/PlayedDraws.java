package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.play.Game;
import dev.nimsum.sample.Candidates.Outcome;
import dev.nimsum.solve.MoveList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Draws one candidate from random games. It is steered by legal moves alone, so play reaches it.
 */
final class PlayedDraws {
  private static final int MOST_TRIES = 1000;
  private static final long MOST_WORK = 1 << 26;
  private static final int MOST_WINNING_MOVES = 16;

  private final Starts starts;
  private final Game game;
  private final SeededDice dice;
  private final RandomPlay play;

  private PlayedDraws(Draft draft) {
    starts = draft.space.starts();
    game = draft.game();
    dice = draft.dice;
    play = new RandomPlay(starts, dice);
  }

  static void draw(long number, Outcome outcome, Family family, Draft draft) {
    long work = 0;
    for (int tries = 0; tries < MOST_TRIES && work < MOST_WORK; tries++) {
      if (tries % Candidates.TRIES_A_GAME == Candidates.TRIES_A_GAME - 1) {
        draft.use(family.draw(draft.dice));
      }
      PlayedDraws draws = new PlayedDraws(draft);
      try {
        // The starts take turns, unless one seems to lack the outcome.
        long turn = number + tries / Candidates.TRIES_A_GAME;
        long[] row = draws.tryOnce(turn, tries, outcome, family.style());
        if (row != null) {
          draft.set(row);
          return;
        }
      } catch (Rejection limit) {
        throw draws.starts.leadPast(limit);
      }
      work += draws.play.work();
    }
    throw Refusal.PAST_LIMIT.because(
        "%s cannot be met: %s reaches no %sposition, or too few to find one. Give another start",
        Setting.LOSING_SHARE, family.first.describe(), outcome.adjective);
  }

  private long @Nullable [] tryOnce(
      long turn, int tries, Outcome outcome, SampleRequest.Style style) {
    List<long[]> all = starts.positions();
    long[] start = all.get((int) (turn % all.size()));
    boolean isStart = style.thorough() && tries == 0 && turn < all.size();
    boolean isEdgeCase =
        tries < Candidates.TRIES_A_GAME
            && (style.thorough() ? dice.index(3) == 0 : style.edgeCases() && dice.index(4) == 0);
    long[] drawn = isStart ? start : pick(play.game(start), isEdgeCase);
    boolean isKept = isStart || isEdgeCase;
    if (outcome == Outcome.ANY) {
      if (!style.thorough() || isKept || dice.index(4) == 0) {
        return drawn;
      }
      long[] telling = dice.index(2) == 0 ? lostFrom(drawn) : nearMissFrom(drawn);
      return telling == null ? drawn : telling;
    }
    long[] row =
        switch (outcome) {
          case LOSING -> isKept ? drawn : lostFrom(drawn);
          case NEAR_MISS -> nearMissFrom(drawn);
          default ->
              style.thorough() && !isKept && dice.index(2) == 0 ? nearMissFrom(drawn) : drawn;
        };
    return row != null && isLost(row) == (outcome == Outcome.LOSING) ? row : null;
  }

  /** Any position of a game, or one of its first two and last two. The start is always a row. */
  private long[] pick(List<long[]> positions, boolean isEdgeCase) {
    int last = positions.size() - 1;
    int ply = dice.index(positions.size());
    if (isEdgeCase) {
      int inward = Math.min(dice.index(2), last);
      ply = dice.index(2) == 0 ? inward : last - inward;
    }
    while (!starts.isRow(positions.get(ply))) {
      ply = dice.index(ply);
    }
    return positions.get(ply);
  }

  /**
   * The row itself if it is lost, or else what a winning move leaves. Random play alone would find
   * few lost positions but the last ones, which is also why that move must not end the game.
   */
  private long @Nullable [] lostFrom(long[] row) {
    long value = game.evaluateWinner(row, 0, row.length);
    if (value == 0) {
      return row;
    }
    // A winning move would be sought among too many, or would be only half a turn.
    if (play.isCutShort() || starts.rules != game.rules()) {
      return null;
    }
    MoveList moves = new MoveList();
    moves.reset(MOST_WINNING_MOVES);
    game.solver().addWinningMoves(row, 0, row.length, value, moves);
    long[] after =
        moves.size() == 0 ? null : starts.after(row, moves.move(dice.index(moves.size())));
    return after != null && starts.isRow(after) && play.afterAMove(after) != null ? after : null;
  }

  /** Every move from a lost position leaves a won one. */
  private long @Nullable [] nearMissFrom(long[] row) {
    long[] lost = lostFrom(row);
    long[] after = lost == null ? null : play.afterAMove(lost);
    return after != null && starts.isRow(after) ? after : null;
  }

  private boolean isLost(long[] row) {
    return game.evaluateWinner(row, 0, row.length) == 0;
  }
}
