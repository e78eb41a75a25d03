package dev.nimsum.game;

import dev.nimsum.theory.Recurrence;
import java.util.BitSet;
import java.util.Objects;

/** Computes a table from the rules alone: a pile's value is the least that no option has. */
record MexOfOptions(AdditiveGame game) implements Recurrence {
  /** An option costs a call and an array, where other tables' steps are one instruction or two. */
  private static final int STEPS_PER_OPTION = 32;

  @Override
  public long extend(int[] values, int from) {
    BitSet reached = new BitSet();
    long[] options = {0};
    for (int next = Math.max(from, 1); next < values.length; next++) {
      int pile = next;
      reached.clear();
      game.listOptions(
          pile,
          parts -> {
            int value = 0;
            for (long part : parts) {
              // A part that is not smaller has no value yet, and must not pass for 0.
              value ^= values[(int) Objects.checkIndex(part, pile)];
            }
            reached.set(value);
            options[0]++;
          });
      values[pile] = reached.nextClearBit(0);
    }
    return STEPS_PER_OPTION * options[0];
  }

  @Override
  public long estimateSteps(int size) {
    return (long) size * size;
  }
}
