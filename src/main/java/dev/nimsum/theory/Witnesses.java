package dev.nimsum.theory;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Shows that a value can be reached by a split, for 64 piles at once.
 *
 * <p>The piles of each frequent value f are kept as a bit set. If pile a has the value v xor f,
 * that set shifted by a is a set of piles that can split into the value v. A few dozen such probes
 * usually cover a block, where trying splits in order takes thousands for each pile.
 */
final class Witnesses {
  private static final int FREQUENT_VALUES = 64;
  private static final int MOST_PROBES = 1024;
  private static final int PROBES_PER_VALUE = 128;

  /** The values so far, most frequent first; no more than have a bit set. */
  private final int[] frequent;

  /** For each value, the bit at which its set starts; -1 if it has none. */
  private final long[] setStarts;

  private final long[] bits;

  /** For each value, some early piles that have it. */
  private final int[][] examples;

  /** For each value, where its probes read {@link #bits}, less the pile; made on first use. */
  private final long[][] probes;

  private final int take;
  private long steps;

  /** Learns from the first {@code known} values, which are all less than {@code bound}. */
  Witnesses(int[] values, int known, int bound, int take) {
    this.take = take;
    int[] counts = new int[bound];
    for (int pile = known / 2; pile < known; pile++) {
      counts[values[pile]]++;
    }
    frequent =
        IntStream.range(0, bound)
            .filter(value -> counts[value] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(value -> -counts[value]))
            .limit(FREQUENT_VALUES)
            .mapToInt(Integer::intValue)
            .toArray();
    int words = values.length / 64 + 2;
    bits = new long[frequent.length * words];
    setStarts = new long[bound];
    Arrays.fill(setStarts, -1);
    for (int i = 0; i < frequent.length; i++) {
      setStarts[frequent[i]] = 64L * words * i;
    }
    for (int pile = 1; pile < known; pile++) {
      add(pile, values[pile]);
    }
    examples = findExamples(values, (known - take) / 2, bound);
    probes = new long[bound][];
  }

  /**
   * From 64 on, the other part is before the block and so known. Below half, it is non-empty and
   * the larger of the two.
   */
  private static int[][] findExamples(int[] values, int half, int bound) {
    int[][] examples = new int[bound][PROBES_PER_VALUE];
    int[] counts = new int[bound];
    for (int pile = 64; pile < half; pile++) {
      if (counts[values[pile]] < PROBES_PER_VALUE) {
        examples[values[pile]][counts[values[pile]]++] = pile;
      }
    }
    Arrays.setAll(examples, value -> Arrays.copyOf(examples[value], counts[value]));
    return examples;
  }

  void add(int pile, int value) {
    if (value < setStarts.length && setStarts[value] >= 0) {
      bits[(int) ((setStarts[value] + pile) >>> 6)] |= 1L << pile;
    }
  }

  /** Bit i is set only if pile {@code first + i} can split into the value; tries for all wanted. */
  long find(int value, int first, long wanted) {
    if (value >= probes.length || wanted == 0) {
      return 0;
    }
    if (probes[value] == null) {
      probes[value] = chooseProbes(value);
    }
    long[] offsets = probes[value];
    long missing = wanted;
    int tried = 0;
    while (missing != 0 && tried < offsets.length) {
      long at = offsets[tried++] + first;
      int word = (int) (at >>> 6);
      missing &= ~(bits[word] >>> at | bits[word + 1] << 1 << ~at);
    }
    steps += tried;
    return wanted & ~missing;
  }

  private long[] chooseProbes(int value) {
    long[] offsets = new long[MOST_PROBES];
    int count = 0;
    for (int partner : frequent) {
      int[] parts = examples[value ^ partner];
      for (int i = 0; i < parts.length && count < MOST_PROBES; i++) {
        offsets[count++] = setStarts[partner] - parts[i] - take;
      }
    }
    return Arrays.copyOf(offsets, count);
  }

  long steps() {
    return steps;
  }
}
