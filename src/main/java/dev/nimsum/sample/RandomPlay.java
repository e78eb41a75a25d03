package dev.nimsum.sample;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.rules.Ruleset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays with every legal move as likely as any other. It holds no list of them: each that the rules
 * give may take the place of the one that was chosen so far.
 */
final class RandomPlay {
  // Data sets depend on these four.
  private static final int MOST_PLIES = 1000;
  private static final int MOST_MOVES_A_GAME = 1 << 20;
  private static final int MOST_MOVES_A_PART = 1 << 16;

  /** Of more parts that have moves, only so many in a line take part, from a random one on. */
  private static final int MOST_PARTS_A_PLY = 16;

  /** Ranges within ranges can stand for more moves than a double counts. */
  private static final double MOST_WEIGHT = 1e280;

  private final Starts starts;
  private final SeededDice dice;

  /** The moves that were looked at since the game began, and how many more one part may give. */
  private long work;

  private int room;
  private boolean isCutShort;

  /** How many moves of this ply have been met, with all that ranges stand for. */
  private double met;

  private double nextChoice;
  private int partsMet;

  private @Nullable Move chosen;
  private char[][] chosenBoard = {};
  private int chosenIndex;

  /** The last position of boards that a move has left, which is mostly the next to be played. */
  private long @Nullable [] latest;

  private List<char[][]> boards = List.of();

  private static final class Enough extends RuntimeException {
    Enough() {
      super(null, null, false, false);
    }
  }

  RandomPlay(Starts starts, SeededDice dice) {
    this.starts = starts;
    this.dice = dice;
  }

  /** The positions of one game, from the start to the end or to a limit. */
  List<long[]> game(long[] start) {
    List<long[]> positions = new ArrayList<>();
    work = 0;
    for (long[] position = start; position != null; ) {
      positions.add(position);
      position =
          positions.size() > MOST_PLIES || work > MOST_MOVES_A_GAME ? null : afterAMove(position);
    }
    return positions;
  }

  long work() {
    return work;
  }

  /** Whether a part has had more moves than were looked at. */
  boolean isCutShort() {
    return isCutShort;
  }

  /** Null if the game is over. */
  long @Nullable [] afterAMove(long[] position) {
    met = 0;
    nextChoice = 0;
    // A long position costs time and memory, however few moves it has.
    work += position.length / 8;
    if (starts.rules instanceof BoardRules rules) {
      return afterAMoveOnBoards(rules, position);
    }
    chosen = null;
    partsMet = 0;
    int first = dice.index(position.length + 1) / starts.rules.form().parts().step();
    lookAtParts(position, first, Integer.MAX_VALUE);
    lookAtParts(position, 0, first);
    return chosen == null ? null : starts.after(position, chosen);
  }

  private void lookAtParts(long[] position, int from, int to) {
    Ruleset rules = starts.rules;
    for (int at = rules.nextPlace(position, from);
        at >= 0 && at < to && partsMet < MOST_PARTS_A_PLY;
        at = rules.nextPlace(position, at + 1)) {
      int index = at;
      lookAt(() -> rules.listOptions(position, index, new Chooser(position, index)));
      partsMet += room < MOST_MOVES_A_PART ? 1 : 0;
    }
  }

  /** Spares the boards that are not chosen their packing into a position. */
  private long @Nullable [] afterAMoveOnBoards(BoardRules rules, long[] position) {
    boards = position == latest ? boards : Boards.in(position);
    latest = null;
    for (int i = 0; i < boards.size(); i++) {
      int index = i;
      lookAt(() -> rules.listBoards(boards.get(index), next -> meetBoard(index, next)));
    }
    if (met == 0) {
      return null;
    }
    BoardRules.checkCells(boards.get(chosenIndex), chosenBoard);
    chosenBoard = boards.set(chosenIndex, chosenBoard);
    long[] after = Boards.position(boards);
    boards.removeIf(board -> Boards.cellsOf(board) == 0);
    latest = after;
    return after;
  }

  private void meetBoard(int index, char[][] board) {
    if (!chooses(1)) {
      return;
    }
    chosenIndex = index;
    if (board.length != chosenBoard.length
        || Boards.cellsOf(board) != Boards.cellsOf(chosenBoard)) {
      chosenBoard = Boards.copyOf(board);
      return;
    }
    for (int row = 0; row < board.length; row++) {
      System.arraycopy(board[row], 0, chosenBoard[row], 0, board[row].length);
    }
  }

  /** A rule file has no ranges, so of a huge pile only the first moves take part. */
  private void lookAt(Runnable listing) {
    room = MOST_MOVES_A_PART;
    try {
      listing.run();
    } catch (Enough enough) {
      isCutShort = true;
    }
  }

  /** Whether a move that stands for so many is now the chosen one. */
  private boolean chooses(double weight) {
    if (room-- == 0) {
      throw new Enough();
    }
    work++;
    met += weight;
    if (met < nextChoice) {
      return false;
    }
    // This move lasts until m are met with a chance of met / m, which makes all as likely.
    nextChoice = met / dice.fraction();
    return true;
  }

  /** Tries one size of each range, and lets it stand for all. */
  private final class Chooser extends PositionOptions {
    private double weight = 1;

    Chooser(long[] piles, int index) {
      super(piles, index);
    }

    @Override
    public void add(Move move) {
      if (chooses(weight)) {
        chosen = move;
      }
    }

    @Override
    public void leaveAnyOf(int count, IntToLongFunction size) {
      eachSize(0, 0, count - 1L, index -> leave(size.applyAsLong((int) index)));
    }

    @Override
    public void eachSize(int part, long least, long most, LongConsumer action) {
      if (least <= most) {
        double outer = weight;
        weight = Math.min(weight * ((double) (most - least) + 1), MOST_WEIGHT);
        action.accept(dice.between(least, most));
        weight = outer;
      }
    }
  }
}
