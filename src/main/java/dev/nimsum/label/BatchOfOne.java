package dev.nimsum.label;

import dev.nimsum.error.Rejection;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.solve.Scrutiny;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Kernel} for one position at a time, whose rejection is thrown. It serves one thread.
 */
public final class BatchOfOne implements Positions, Sheet {
  private final List<LabelColumn> columns;
  private final @Nullable Object[] cells;
  private final Kernel kernel;
  private final int[] rows = {0};
  private final int[] starts = {0};
  private final int[] ends = {0};
  private long[] piles = {};

  /** One that fills no column, and finds the Grundy value. */
  public BatchOfOne(Scrutiny scrutiny) {
    this(List.of(), scrutiny, 1, true);
  }

  /** As {@link Kernel#forWinners}. */
  public static BatchOfOne forWinners(Scrutiny scrutiny) {
    return new BatchOfOne(List.of(), scrutiny, 1);
  }

  /** It finds the Grundy value only if that is one of the columns. */
  public BatchOfOne(List<LabelColumn> columns, Scrutiny scrutiny, int maxMoves) {
    this(columns, scrutiny, maxMoves, columns.contains(LabelColumn.GRUNDY));
  }

  /** For a caller who takes the winner and the Grundy value from the label itself. */
  public BatchOfOne(
      List<LabelColumn> columns, Scrutiny scrutiny, int maxMoves, boolean needsGrundy) {
    this.columns = columns;
    cells = new Object[columns.size()];
    kernel = new Kernel(this, this, scrutiny, maxMoves, needsGrundy);
  }

  /** A label to keep, with no move looked for yet. */
  public static Label labelOf(Game game, long[] piles) {
    return new BatchOfOne(Scrutiny.EVERY_ROW).label(game, piles, 0, piles.length);
  }

  /** The same, but its Grundy value is worked out only if it is asked for. */
  public static Label winnerOf(Game game, long[] piles) {
    return forWinners(Scrutiny.EVERY_ROW).label(game, piles, 0, piles.length);
  }

  /** The label and the cells are good until the next call. The piles are not copied. */
  public Label label(Game game, long[] piles, int from, int to) {
    solve(game, piles, from, to);
    return lastLabel(game);
  }

  /** The same, but gives only the {@link Kernel#value}, and so spares the label. */
  public long solve(Game game, long[] piles, int from, int to) {
    this.piles = piles;
    starts[0] = from;
    ends[0] = to;
    kernel.label(game, rows, 1);
    return kernel.value(0);
  }

  /** That of the position last {@link #solve solved}, which was of this game. */
  public Label lastLabel(Game game) {
    return kernel.labelOf(game, 0);
  }

  /** As {@link LabelColumn#of} gives it, for the column at this index. */
  public @Nullable Object cell(int column) {
    return cells[column];
  }

  /** As {@link Kernel#isFormulaChecked}. */
  public boolean isFormulaChecked() {
    return kernel.isFormulaChecked(0);
  }

  @Override
  public long[] piles() {
    return piles;
  }

  @Override
  public int[] starts() {
    return starts;
  }

  @Override
  public int[] ends() {
    return ends;
  }

  @Override
  public void reject(int row, Rejection rejection) {
    throw rejection;
  }

  @Override
  public List<LabelColumn> columns() {
    return columns;
  }

  @Override
  public void set(int column, int row, Label label) {
    cells[column] = columns.get(column).of(label);
  }
}
