package dev.nimsum.rules;

import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Receives the options of a pile from a game: all that one move can make of it.
 *
 * <p>A game gives a run of options as a range, and does not loop over it. To list the options, the
 * methods here go through the whole range. To check one move, {@link SoughtOption} tries only the
 * size that the move names. So the rules are stated once, and a move on a pile of 10^18 is still
 * checked at once.
 */
@FunctionalInterface
public interface PileOptions {
  /** The pile may be replaced by these parts, in any order. A part of 0 is no part. */
  void leave(long... parts);

  /** The pile may be left at any size from {@code least} to {@code most} that is not negative. */
  default void leaveAny(long least, long most) {
    eachSize(0, Math.max(least, 0), most, this::leave);
  }

  /** The pile may be left at any of {@code count} sizes, which ascend with their index. */
  default void leaveAnyOf(int count, IntToLongFunction size) {
    for (int i = 0; i < count; i++) {
      leave(size.applyAsLong(i));
    }
  }

  /** The pile may be replaced by any two non-empty parts that have so many stones together. */
  default void splitAny(long stones) {
    eachSize(0, 1, stones / 2, smaller -> leave(smaller, stones - smaller));
  }

  /**
   * Runs the action, which gives the options, for each size in a range that one part may have. The
   * options must come later in the order of moves as the size grows.
   *
   * @param part which of the non-empty parts that is: 0 for the smallest, 1 for the next
   */
  default void eachSize(int part, long least, long most, LongConsumer action) {
    LongStream.rangeClosed(least, most).forEach(action);
  }
}
