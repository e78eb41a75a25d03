package dev.nimsum.solve;

import dev.nimsum.error.UsageException;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.PartRules;
import dev.nimsum.rules.Runaway;
import dev.nimsum.theory.Mex;
import dev.nimsum.theory.Recurrence;
import java.util.Arrays;

/**
 * Fills a table from the rules alone: a pile's value is the least that no option has. A pile that
 * needs a larger one, or on which the rules fail, is left to the search, in case a row ever has it.
 */
record MexOfParts(PartRules rules) implements Recurrence {
  private static final int UNKNOWN = -1;
  private static final int MOST_FAILURES = 100;

  private static final class Options implements OptionSink {
    private final int[] values;
    private final Mex mex = new Mex();
    private int pile;
    private int anyUnknown;

    Options(int[] values) {
      this.values = values;
    }

    @Override
    public void accept(long[] parts, int count) {
      int value = 0;
      for (int i = 0; i < count; i++) {
        int part = parts[i] < pile ? values[(int) parts[i]] : UNKNOWN;
        value ^= part;
        anyUnknown |= part;
      }
      if (anyUnknown >= 0) {
        mex.add(value);
      }
    }

    int valueOf(int next, PartRules rules) {
      pile = next;
      anyUnknown = 0;
      mex.clear();
      rules.listParts(new long[] {pile}, this);
      return anyUnknown < 0 ? UNKNOWN : mex.value();
    }
  }

  @Override
  public long extend(int[] values, int from) {
    Arrays.fill(values, from, values.length, UNKNOWN);
    Options options = new Options(values);
    for (int pile = from, failures = 0; pile < values.length && failures < MOST_FAILURES; pile++) {
      try {
        values[pile] = options.valueOf(pile, rules);
      } catch (Runaway runaway) {
        throw runaway;
      } catch (UsageException failure) {
        failures++;
      }
    }
    return 0;
  }

  @Override
  public long estimateSteps(int size) {
    return (long) size * size;
  }

  /** Large piles may be very costly, so it hardly goes past the one that is wanted. */
  @Override
  public long nextSize(int size, long wanted) {
    return Math.min(64 + size + size / 4, Math.max(wanted, size + size / 16));
  }
}
