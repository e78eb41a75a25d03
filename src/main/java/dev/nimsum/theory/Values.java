package dev.nimsum.theory;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a table knows at one moment: its first values and, once proved, their period. A large table
 * is packed into as few bits a value as its largest needs, which for a set of three moves is two.
 */
public final class Values implements Serializable {
  private static final int MOST_UNPACKED = 1 << 15;
  private static final int WHOLE_WORD = 5;

  static final Values NONE = new Values(new int[0], null, 0);

  /** The work so far that counts against the table's cap. */
  final long steps;

  private final int[] words;
  private final int size;

  /** A value takes 2^logBits bits. */
  private final int logBits;

  private final int mask;
  private final @Nullable Period period;

  /** With no period, the size. */
  private final int preperiod;

  private final long stride;
  private final long reciprocal;

  private Values(int[] known, @Nullable Period period, long steps) {
    this.size = known.length;
    this.logBits = isLarge() ? logBits(known) : WHOLE_WORD;
    this.mask = -1 >>> -(1 << logBits);
    this.words = logBits == WHOLE_WORD ? known : pack(known, logBits);
    this.period = period;
    this.preperiod = period == null ? size : (int) period.preperiod();
    this.stride = period == null ? 1 : stride(period);
    this.reciprocal = Long.divideUnsigned(-1L, stride);
    this.steps = steps;
  }

  static Values of(int[] values, @Nullable Period period, long steps) {
    if (period == null) {
      return new Values(values, null, steps);
    }
    int[] known = new int[Math.toIntExact(period.preperiod() + 2 * stride(period))];
    int firstRepeat = (int) (period.preperiod() + period.length());
    System.arraycopy(values, 0, known, 0, firstRepeat);
    for (int pile = firstRepeat; pile < known.length; pile++) {
      known[pile] = known[pile - (int) period.length()];
    }
    return new Values(known, period, steps);
  }

  /** A multiple of the period whose reciprocal, in 64 bits, is a positive long. */
  private static long stride(Period period) {
    return period.length() < 3 ? 4 : period.length();
  }

  private static int logBits(int[] values) {
    int all = 1;
    for (int value : values) {
      all |= value;
    }
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(all);
    return Integer.SIZE - Integer.numberOfLeadingZeros(bits - 1);
  }

  /** Java takes a shift modulo 32, which gives a value's place in its word. */
  private static int[] pack(int[] values, int logBits) {
    int[] words = new int[(values.length >>> (WHOLE_WORD - logBits)) + 1];
    for (int i = 0; i < values.length; i++) {
      words[i >>> (WHOLE_WORD - logBits)] |= values[i] << (i << logBits);
    }
    return words;
  }

  public boolean covers(long pile) {
    return period != null || pile < size;
  }

  /** The value of a pile that this {@link #covers}. */
  public int get(long pile) {
    if (pile < preperiod) {
      return stored((int) pile);
    }
    // Multiplying is quicker than dividing. The quotient may be one short, hence the two strides.
    long offset = pile - preperiod;
    return stored(preperiod + (int) (offset - Math.multiplyHigh(offset, reciprocal) * stride));
  }

  private int stored(int index) {
    return logBits == WHOLE_WORD
        ? words[index]
        : (words[index >>> (WHOLE_WORD - logBits)] >>> (index << logBits)) & mask;
  }

  /** The stored values, at the start of a new array of this length. */
  int[] unpack(int length) {
    if (logBits == WHOLE_WORD) {
      return Arrays.copyOf(words, length);
    }
    int[] values = new int[length];
    for (int i = 0; i < size; i++) {
      values[i] = stored(i);
    }
    return values;
  }

  public @Nullable Period period() {
    return period;
  }

  /** How many values are stored. */
  public int size() {
    return size;
  }

  boolean isLarge() {
    return size > MOST_UNPACKED;
  }

  long bytes() {
    return (long) Integer.BYTES * words.length;
  }
}
