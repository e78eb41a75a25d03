package dev.nimsum.label;

import dev.nimsum.play.Label;
import java.util.List;

/** Where the {@link Kernel} puts the labels of a batch. Its cells are filled in any order. */
public interface Sheet {
  /** For those who want no column, and read {@link Kernel#labelOf} instead. */
  Sheet NONE =
      new Sheet() {
        @Override
        public List<LabelColumn> columns() {
          return List.of();
        }

        @Override
        public void set(int column, int row, Label label) {}
      };

  List<LabelColumn> columns();

  /** Keeps what the column at this index says of the label. */
  void set(int column, int row, Label label);

  /**
   * May fill the first {@code count} of these rows at once, in a column that follows from their
   * values. If it says no, they are {@link #set} one by one.
   */
  default boolean setAll(int column, int[] rows, int count, long[] values, boolean areGrundy) {
    return false;
  }

  /**
   * Is asked before a row's moves are looked for, since they can outgrow memory. A sheet that says
   * no is left incomplete, and its rows must be labeled again, fewer at a time.
   */
  default boolean admitsRow() {
    return true;
  }
}
