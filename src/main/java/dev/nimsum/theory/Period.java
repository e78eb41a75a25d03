package dev.nimsum.theory;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** From pile {@code preperiod} on, values repeat every {@code length} piles. Both are least. */
public record Period(long preperiod, long length) implements Serializable {

  /** The period that at least half of these values have, three times over. It proves nothing. */
  public static @Nullable Period observe(int[] values) {
    return prove(values, (preperiod, length) -> Math.max(2 * preperiod, preperiod + 3 * length));
  }

  /**
   * Finds the period that these values prove, if they prove any.
   *
   * <p>Read backwards, the values match themselves shifted by p for some stretch, which gives the
   * least preperiod for p. The Z-algorithm finds that stretch for every p in linear time.
   *
   * @param valuesNeeded given a preperiod and a period, how many values prove them
   */
  static @Nullable Period prove(int[] values, LongBinaryOperator valuesNeeded) {
    int size = values.length;
    int last = size - 1;
    int[] stretch = new int[size];
    int boxStart = 0;
    int boxEnd = 0;
    for (int shift = 1; shift < size && valuesNeeded.applyAsLong(0, shift) <= size; shift++) {
      int matched = shift < boxEnd ? Math.min(boxEnd - shift, stretch[shift - boxStart]) : 0;
      while (shift + matched < size && values[last - matched] == values[last - shift - matched]) {
        matched++;
      }
      stretch[shift] = matched;
      if (shift + matched > boxEnd) {
        boxStart = shift;
        boxEnd = shift + matched;
      }
      int preperiod = size - shift - matched;
      if (valuesNeeded.applyAsLong(preperiod, shift) <= size) {
        return new Period(preperiod, shift);
      }
    }
    return null;
  }
}
