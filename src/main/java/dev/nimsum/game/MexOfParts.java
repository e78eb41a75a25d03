package dev.nimsum.game;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.search.Rules;
import dev.nimsum.theory.Recurrence;
import java.util.Arrays;

/**
 * Fills a table from the rules alone: a pile's value is the least that no option has. A pile that
 * needs a larger one, or on which the rules fail, is left to the search, in case a row ever has it.
 */
record MexOfParts(PartGame game) implements Recurrence {
  private static final int UNKNOWN = -1;
  private static final int MOST_FAILURES = 100;

  /** An option costs a call and an array, where other tables' steps are one instruction or two. */
  private static final int STEPS_PER_OPTION = 32;

  private static final class Options implements Rules.Sink {
    private final int[] values;
    private int[] seenAt = new int[64];
    private int pile;
    private int anyUnknown;
    private long tried;

    Options(int[] values) {
      this.values = values;
    }

    @Override
    public void accept(long[] parts, int count) {
      tried++;
      int value = 0;
      for (int i = 0; i < count; i++) {
        int part = parts[i] < pile ? values[(int) parts[i]] : UNKNOWN;
        value ^= part;
        anyUnknown |= part;
      }
      if (anyUnknown >= 0) {
        if (value >= seenAt.length - 1) {
          seenAt = Arrays.copyOf(seenAt, 2 * value + 2);
        }
        seenAt[value] = pile + 1;
      }
    }

    int valueOf(int next, PartGame game) {
      pile = next;
      anyUnknown = 0;
      game.listParts(pile, this);
      int mex = 0;
      while (seenAt[mex] == pile + 1) {
        mex++;
      }
      return anyUnknown < 0 ? UNKNOWN : mex;
    }
  }

  @Override
  public long extend(int[] values, int from) {
    Arrays.fill(values, from, values.length, UNKNOWN);
    Options options = new Options(values);
    for (int pile = from, failures = 0; pile < values.length && failures < MOST_FAILURES; pile++) {
      try {
        values[pile] = options.valueOf(pile, game);
      } catch (Runaway runaway) {
        throw runaway;
      } catch (UsageException failure) {
        failures++;
      }
    }
    return game.capsSteps() ? STEPS_PER_OPTION * options.tried : 0;
  }

  @Override
  public long estimateSteps(int size) {
    return (long) size * size;
  }

  /** Large piles may be very costly, so it hardly goes past the one that is wanted. */
  @Override
  public long nextSize(int size, long wanted) {
    return game.capsSteps()
        ? Recurrence.super.nextSize(size, wanted)
        : Math.min(64 + size + size / 4, Math.max(wanted, size + size / 16));
  }
}
