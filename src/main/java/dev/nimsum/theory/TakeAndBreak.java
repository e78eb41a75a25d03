package dev.nimsum.theory;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of an octal game or of Grundy's game. Digit t of the code says what may be left after
 * taking t stones from a pile: nothing (1), one pile (2) or two piles (4).
 */
public final class TakeAndBreak implements Recurrence {
  private final int[] digits;
  final int[] shrinkingTakes;
  final int[] splittingTakes;
  final boolean unequalParts;

  private TakeAndBreak(int[] digits, boolean unequalParts) {
    this.digits = digits.clone();
    this.unequalParts = unequalParts;
    shrinkingTakes = takesLeaving(1);
    splittingTakes = takesLeaving(2);
  }

  /** The first digit, which is 0 or 4, is that of taking nothing. */
  public static TakeAndBreak octal(int... digits) {
    return new TakeAndBreak(digits, false);
  }

  public static TakeAndBreak grundysGame() {
    return new TakeAndBreak(new int[] {4}, true);
  }

  /** Whether a move may take so many stones and leave so many non-empty piles. */
  public boolean allows(long take, int parts) {
    return take >= 0
        && take < digits.length
        && parts <= 2
        && (digits[(int) take] >> parts & 1) != 0;
  }

  /** The takes that may leave so many non-empty piles, largest first. */
  public int[] takesLeaving(int parts) {
    return IntStream.iterate(digits.length - 1, take -> take >= 0, take -> take - 1)
        .filter(take -> allows(take, parts))
        .toArray();
  }

  @Override
  public long extend(int[] values, int from) {
    return SparseMex.extend(this, values, from);
  }

  @Override
  public long estimateSteps(int size) {
    return (long) size * (digits.length + (long) splittingTakes.length * (size / 4));
  }

  @Override
  public boolean mayRepeat() {
    return !unequalParts;
  }

  /**
   * The theorem of Guy and Smith: with t the largest take, g(n + p) = g(n) for n0 &le; n &lt; 2 n0
   * + p + t proves it for all n &ge; n0. It needs n0 &ge; 1, since a part is never empty.
   */
  @Override
  public @Nullable Period prove(int[] values) {
    int largestTake = digits.length - 1;
    return Period.prove(
        values, (preperiod, length) -> 2 * (Math.max(preperiod, 1) + length) + largestTake);
  }
}
