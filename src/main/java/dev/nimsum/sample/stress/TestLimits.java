package dev.nimsum.sample.stress;

import java.io.Serializable;

/**
 * The most that one input of a problem may hold.
 *
 * @param listsSet whether each case also lists its subtraction set
 */
public record TestLimits(long piles, int cases, boolean listsSet) implements Serializable {
  /** Piles and params in one input, unless a single case has more. */
  public static final int MOST_NUMBERS = 1_000_000;

  public TestLimits withAtMost(int fewerCases) {
    return new TestLimits(piles, Math.min(cases, fewerCases), listsSet);
  }

  /**
   * What a case may be like: it has {@code least} piles, or up to {@code most} in steps.
   *
   * @param params the numbers that it has beside them
   */
  public record CaseSize(int least, int most, int step, long params) {
    /** The most piles that it may have, of so many. */
    int fitting(long piles) {
      long count = Math.min(piles, most);
      return (int) (count - Math.floorMod(count - least, step));
    }

    int leastButSome() {
      return least == 0 ? step : least;
    }
  }

  /** As many of the longest cases as fit, and one for the piles that are left. */
  public Lengths longest(CaseSize size) {
    int count = casesOf(size.most, size);
    int rest = size.fitting(pilesFor(count + 1, size) - (long) count * size.most);
    boolean addsRest = count < cases && rest >= size.leastButSome();
    return new Lengths(addsRest ? count + 1 : count, count, size.most, addsRest ? rest : 0);
  }

  /** As many cases as fit, which share the piles evenly. */
  public Lengths most(CaseSize size) {
    int count = casesOf(size.leastButSome(), size);
    long all = Math.max(size.leastButSome(), pilesFor(count, size));
    int shorter = size.fitting(all / count);
    long longCases = shorter == size.most ? 0 : (all - (long) count * shorter) / size.step;
    return new Lengths(count, (int) longCases, shorter + size.step, shorter);
  }

  private int casesOf(int length, CaseSize size) {
    long fitting = Math.min(piles / length, MOST_NUMBERS / (length + size.params));
    return (int) Math.max(1, Math.min(cases, fitting));
  }

  private long pilesFor(int count, CaseSize size) {
    return Math.max(0, Math.min(piles, MOST_NUMBERS - count * size.params));
  }
}
