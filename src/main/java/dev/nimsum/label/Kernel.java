package dev.nimsum.label;

import dev.nimsum.error.Rejection;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SmallPiles;
import java.util.Arrays;
import java.util.List;

/**
 * Positions in, labels out. Every way in labels through it, so none can skip the check of a user's
 * formula. It takes the rows of one game at a time, and passes over them once for their values and
 * once for each column that follows from those, which keeps each loop tight. It serves one thread,
 * and itself allocates nothing for a row.
 *
 * <p>A search finds a winner far sooner than a Grundy value, so that is found only for the column
 * {@code grundy}, or for a caller who has no column and wants more than {@link #forWinners
 * winners}.
 */
public final class Kernel {
  /** For fewer rows of a game, it does not pay to value every small pile. */
  private static final int MANY_ROWS = 128;

  private final Positions positions;
  private final Sheet sheet;
  private final Scrutiny scrutiny;
  private final int moveLimit;
  private final boolean needsGrundy;

  /** Indexes of the sheet's columns. */
  private final int[] byValue;

  private final int[] byPosition;

  private final Label label;
  private int rowOfLabel;

  /** It has no position, so a column that wrongly looks for one fails. */
  private final Label valueAlone = new Label();

  /** By row. */
  private long[] values = {};

  private boolean[] isChecked = {};

  /** One that fills no column, and finds each row's Grundy value. */
  public Kernel(Positions positions, Scrutiny scrutiny) {
    this(positions, Sheet.NONE, scrutiny, 1, true);
  }

  /**
   * One that fills no column, and finds only who wins. A row's {@link #labelOf label} works out its
   * Grundy value if it is asked after all, and may then throw a {@link Rejection}.
   */
  public static Kernel forWinners(Positions positions, Scrutiny scrutiny) {
    return new Kernel(positions, Sheet.NONE, scrutiny, 1);
  }

  /** A list of moves is cut short after {@code maxMoves}. */
  public Kernel(Positions positions, Sheet sheet, Scrutiny scrutiny, int maxMoves) {
    this(positions, sheet, scrutiny, maxMoves, sheet.columns().contains(LabelColumn.GRUNDY));
  }

  Kernel(Positions positions, Sheet sheet, Scrutiny scrutiny, int maxMoves, boolean needsGrundy) {
    this.needsGrundy = needsGrundy;
    this.positions = positions;
    this.sheet = sheet;
    this.scrutiny = scrutiny;
    label = new Label(maxMoves);
    List<LabelColumn> columns = sheet.columns();
    byValue = indexes(columns, true);
    byPosition = indexes(columns, false);
    Moves moves = Moves.NONE;
    for (LabelColumn column : columns) {
      moves = column.moves().compareTo(moves) > 0 ? column.moves() : moves;
    }
    moveLimit = moves.limit(maxMoves);
  }

  /** No stream, since the Java API and the graders make a kernel for each position. */
  private static int[] indexes(List<LabelColumn> columns, boolean needOnlyValue) {
    int[] found = new int[columns.size()];
    int count = 0;
    for (int column = 0; column < found.length; column++) {
      if (columns.get(column).needsOnlyValue() == needOnlyValue) {
        found[count++] = column;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /**
   * Labels the first {@code count} rows, and rejects those that have no exact answer. Leaves the
   * others at the array's start, and counts them.
   *
   * @throws dev.nimsum.error.UsageException if rules of the user's fail, or their formula is wrong
   */
  public int label(Game game, int[] rows, int count) {
    if (values.length < positions.starts().length) {
      values = new long[positions.starts().length];
      isChecked = new boolean[values.length];
    }
    rowOfLabel = -1;
    byte[] narrow = count < MANY_ROWS ? null : positions.narrowPiles();
    SmallPiles small = narrow == null ? null : game.solver().smallPiles();
    int kept =
        narrow == null || small == null
            ? evaluate(game, rows, count)
            : evaluate(small, narrow, rows, count);
    if (game.usesFormula()) {
      kept = positions.keep(game, rows, kept, this::checkFormula);
    }
    for (int column : byValue) {
      if (!sheet.setAll(column, rows, kept, values, game.hasGrundy())) {
        fillByValue(column, rows, kept, game.hasGrundy());
      }
    }
    return byPosition.length == 0 ? kept : positions.keep(game, rows, kept, this::fillByPosition);
  }

  /** As {@link Positions#keep}, with no call between the loop and the game. */
  private int evaluate(Game game, int[] rows, int count) {
    long[] piles = positions.piles();
    int[] starts = positions.starts();
    int[] ends = positions.ends();
    long[] found = values;
    boolean isExact = needsGrundy;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      try {
        found[row] =
            isExact
                ? game.evaluate(piles, starts[row], ends[row])
                : game.evaluateWinner(piles, starts[row], ends[row]);
        rows[kept++] = row;
      } catch (Rejection rejection) {
        positions.reject(row, rejection);
      }
    }
    return kept;
  }

  private int evaluate(SmallPiles small, byte[] piles, int[] rows, int count) {
    int[] starts = positions.starts();
    int[] ends = positions.ends();
    long[] found = values;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      found[row] = small.value(piles, starts[row], ends[row]);
    }
    return count;
  }

  private void checkFormula(Game game, int row) {
    isChecked[row] =
        game.checkFormula(
            positions.piles(), positions.starts()[row], positions.ends()[row], scrutiny);
  }

  private void fillByValue(int column, int[] rows, int count, boolean areGrundy) {
    for (int i = 0; i < count; i++) {
      sheet.set(column, rows[i], valueAlone.withValue(values[rows[i]], areGrundy));
    }
  }

  private void fillByPosition(Game game, int row) {
    if (sheet.admitsRow()) {
      Label solved = labelOf(game, row);
      for (int column : byPosition) {
        sheet.set(column, row, solved);
      }
    }
  }

  /** Of a row that {@link #label} has kept, with the moves that the columns need. It is reused. */
  public Label labelOf(Game game, int row) {
    if (row != rowOfLabel) {
      label.at(game, positions.piles(), positions.starts()[row], positions.ends()[row]);
      if (needsGrundy) {
        label.withValue(values[row], game.hasGrundy());
      } else {
        label.withWinValue(values[row]);
      }
      label.findMoves(moveLimit);
      rowOfLabel = row;
    }
    return label;
  }

  /** Of such a row, without the cost of its label. For winners alone, 1 may stand for any win. */
  public long value(int row) {
    return values[row];
  }

  /** How many of the first {@code count} such rows the first player wins. */
  public int countFirstWins(int[] rows, int count) {
    int wins = 0;
    for (int i = 0; i < count; i++) {
      long value = values[rows[i]];
      wins += (int) ((value | -value) >>> 63);
    }
    return wins;
  }

  /** Of such a row whose game has a formula: whether it was compared with the rules right there. */
  public boolean isFormulaChecked(int row) {
    return isChecked[row];
  }
}
