package dev.nimsum.solve.board;

import dev.nimsum.error.UsageException;
import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Runaway;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Chooses the boards on which a {@link ClaimProbe} tests what rules claim, for one thread: all that
 * small crops of a row's board lead to, and lines of play from the board itself. A wrong claim can
 * change a row's label only if it fails on some board that the row leads to.
 */
public final class ClaimCheck {
  /** The heights and widths of the crops. The long ones show moves that reach far. */
  private static final int[][] CROPS = {{3, 3}, {1, 8}, {8, 1}};

  /** A probe costs about the square of the cells. */
  private static final long CROP_BUDGET = 1 << 16;

  private static final long LINES_BUDGET = 1 << 21;
  private static final int DEEPEST_CROP_SEARCH = 64;
  private static final long MIX = 0x9e3779b97f4a7c15L;

  /** What has been done from a board. */
  private enum Done {
    ROW,
    LINE,
    EVERY_MOVE;

    long mark(long hash) {
      return (hash + name().hashCode()) * MIX;
    }
  }

  private final BoardRules rules;
  private final ClaimProbe probe;
  private final PassedBoards passed;
  private long budget;

  /** Messages name the {@code source} and the {@code game}. */
  public ClaimCheck(BoardRules rules, String source, String game, PassedBoards passed) {
    this.rules = rules;
    this.passed = passed;
    probe = new ClaimProbe(rules, source, game);
  }

  /**
   * Tests a board, unless it has passed before.
   *
   * @param lines how many lines of play to follow, if the budget allows
   * @throws UsageException if a claim is wrong, or the rules fail on such a line
   */
  public void check(char[][] board, IntSupplier lines) {
    long hash = hash(board);
    if (hasPassed(hash, Done.ROW)) {
      return;
    }
    budget = LINES_BUDGET;
    for (int line = lines.getAsInt() - 1; line >= 0 && budget > 0; line--) {
      followLine(board, line * MIX);
    }
    for (int[] size : CROPS) {
      char[][] crop = crop(board, size[0], size[1], hash);
      budget = CROP_BUDGET;
      if (!hasPassed(hash(crop), Done.EVERY_MOVE) && keepsTokens(board, crop)) {
        searchCrop(crop, 0);
      }
    }
    notePassed(hash, Done.ROW);
  }

  /** A character that stands only once may be a token, without which a board is no position. */
  private boolean keepsTokens(char[][] board, char[][] crop) {
    return Arrays.stream(board)
        .flatMapToInt(row -> new String(row).chars())
        .distinct()
        .filter(cell -> rules.dead().indexOf(cell) < 0 && Boards.count(board, (char) cell) == 1)
        .allMatch(token -> Boards.count(crop, (char) token) == 1);
  }

  private static char[][] crop(char[][] board, int mostRows, int mostColumns, long hash) {
    char[][] crop = new char[Math.min(mostRows, board.length)][];
    int width = Math.min(mostColumns, board[0].length);
    int top = Math.floorMod(hash >> 32, board.length - crop.length + 1);
    int left = Math.floorMod(hash >> 16, board[0].length - width + 1);
    Arrays.setAll(crop, row -> Arrays.copyOfRange(board[top + row], left, left + width));
    return crop;
  }

  /** Options come first, so that a message shows a simple board. Returns whether it saw all. */
  private boolean searchCrop(char[][] board, int depth) {
    long hash = hash(board);
    if (Boards.cellsOf(board) == 0 || hasPassed(hash, Done.EVERY_MOVE)) {
      return true;
    }
    if (!spend(board) || depth > DEEPEST_CROP_SEARCH) {
      return false;
    }
    List<char[][]> options = new ArrayList<>();
    boolean isComplete = true;
    try {
      rules.listBoards(board, next -> options.add(Boards.copyOf(next)));
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      // Rules need not be written for a size that no row has.
      notePassed(hash, Done.EVERY_MOVE);
      return true;
    }
    for (char[][] option : options) {
      isComplete &= searchCrop(option, depth + 1);
    }
    probe.compare(board, hash);
    if (isComplete) {
      notePassed(hash, Done.EVERY_MOVE);
    }
    return isComplete;
  }

  /** The seed and the hash of each board choose its move. */
  private void followLine(char[][] start, long seed) {
    List<Long> line = new ArrayList<>();
    for (char[][] board = start; board != null && Boards.cellsOf(board) > 0 && spend(board); ) {
      long hash = hash(board) + seed;
      if (hasPassed(hash, Done.LINE)) {
        break;
      }
      line.add(hash);
      board = probe.compare(board, hash);
    }
    line.forEach(hash -> notePassed(hash, Done.LINE));
  }

  /** False if nothing was left. */
  private boolean spend(char[][] board) {
    boolean isLeft = budget > 0;
    budget -= (long) Boards.cellsOf(board) * Boards.cellsOf(board);
    return isLeft;
  }

  private static long hash(char[][] board) {
    long hash = 0;
    for (char[] row : board) {
      for (char cell : row) {
        hash = Long.rotateLeft((hash + cell) * MIX, 29);
      }
      hash = ~hash;
    }
    return (hash ^ hash >>> 32) * MIX;
  }

  private boolean hasPassed(long hash, Done done) {
    return passed.contains(done.mark(hash));
  }

  private void notePassed(long hash, Done done) {
    passed.add(done.mark(hash));
  }
}
