package dev.nimsum.theory;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How the value of a pile follows from the values of smaller piles. It holds no state. */
public interface Recurrence extends Serializable {

  /**
   * Fills in the values of piles {@code from} to {@code values.length - 1}.
   *
   * @return the steps that count against the table's cap
   */
  long extend(int[] values, int from);

  /** About how many steps the first {@code size} values take. */
  long estimateSteps(int size);

  /**
   * The size of the next stage of a table. A recurrence that counts steps must ignore {@code
   * wanted}, so that the cap stops it at the same pile whatever was asked before. By default there
   * are four stages to each doubling.
   */
  default long nextSize(int size, long wanted) {
    return size == 0 ? 64 : size + Integer.highestOneBit(size) / 4;
  }

  /** The largest pile that the table may hold. */
  default int largestPile(int maxTable) {
    return maxTable;
  }

  /** The memory that the rules themselves take, where it can be much. */
  default long bytes() {
    return 0;
  }

  /** Whether {@link #prove} can ever succeed. */
  default boolean mayRepeat() {
    return false;
  }

  /** The period that these values prove. More values never prove less. */
  default @Nullable Period prove(int[] values) {
    return null;
  }
}
