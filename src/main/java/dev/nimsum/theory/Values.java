package dev.nimsum.theory;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a table knows at one moment: its first values and, once proved, their period. */
public final class Values implements Serializable {
  private static final long serialVersionUID = 1;
  static final Values NONE = new Values(new int[0], null);

  final int[] known;
  private final @Nullable Period period;
  private final int preperiod;
  private final long stride;
  private final long reciprocal;

  private Values(int[] known, @Nullable Period period) {
    this.known = known;
    this.period = period;
    this.preperiod = period == null ? 0 : (int) period.preperiod();
    this.stride = period == null ? 1 : stride(period);
    this.reciprocal = Long.divideUnsigned(-1L, stride);
  }

  static Values of(int[] values, @Nullable Period period) {
    if (period == null) {
      return new Values(values, null);
    }
    int[] known = new int[Math.toIntExact(period.preperiod() + 2 * stride(period))];
    int firstRepeat = (int) (period.preperiod() + period.length());
    System.arraycopy(values, 0, known, 0, firstRepeat);
    for (int pile = firstRepeat; pile < known.length; pile++) {
      known[pile] = known[pile - (int) period.length()];
    }
    return new Values(known, period);
  }

  /** A multiple of the period whose reciprocal, in 64 bits, is a positive long. */
  private static long stride(Period period) {
    return period.length() < 3 ? 4 : period.length();
  }

  public boolean covers(long pile) {
    return period != null || pile < known.length;
  }

  /** The value of a pile that this {@link #covers}. */
  public int get(long pile) {
    if (pile < known.length) {
      return known[(int) pile];
    }
    // Multiplying is quicker than dividing. The quotient may be one short, hence the two strides.
    long offset = pile - preperiod;
    return known[preperiod + (int) (offset - Math.multiplyHigh(offset, reciprocal) * stride)];
  }

  public @Nullable Period period() {
    return period;
  }

  /** How many values are stored. */
  public int size() {
    return known.length;
  }
}
