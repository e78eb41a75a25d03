package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.Space.Census;
import dev.nimsum.solve.search.PositionSet;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers the positions that are in the ranges, shortest first. */
final class Listing implements Census {
  private static final int MOST_SIFTED = 5_000_000;

  private final Space space;

  /** The numbers of the lists that are kept, if any are left out. */
  private int @Nullable [] kept;

  private final boolean ascending;

  /** Whether shorter positions are listed as longer ones that have empty piles to spare. */
  private final boolean padded;

  private final int fewest;
  private final long sizes;

  /** Entry i counts the positions of fewer than {@code fewest + i} piles. */
  private final long[] before;

  Listing(Space space, boolean distinct) {
    this.space = space;
    boolean isPlain = distinct && space.board().isEmpty() && space.game().form().takesAnyList();
    ascending = isPlain && space.game().form().ignoresOrder();
    padded =
        isPlain
            && space.step() == 1
            && space.game().form().ignoresPadding()
            && space.size().min() == 0;
    fewest = (int) (padded ? space.piles().max() : space.piles().min());
    sizes = Math.min(space.size().max() - space.size().min(), UNCOUNTED) + 1;
    before = new long[(int) space.piles().max() - fewest + 2];
    for (int i = 1; i < before.length; i++) {
      long more =
          before[i - 1] == UNCOUNTED
              ? 0
              : space.board().isEmpty()
                  ? lists(sizes, fewest + i - 1)
                  : space.board().stream()
                      .reduce(
                          1L, (count, bound) -> scale(count, Math.min(bound, UNCOUNTED) + 1, 1));
      before[i] = Math.min(before[i - 1] + more, UNCOUNTED);
    }
  }

  /**
   * Without the lists that are no positions, or are not allowed. On a board, repeats too are found
   * by looking at each.
   */
  static Listing ofValid(Space space, boolean distinct) {
    // Of equivalent lists, the ascending one need not be one that is allowed.
    Listing listing = new Listing(space, distinct && space.repair() == null);
    if (space.game().form().takesAnyList()
        && space.repair() == null
        && space.step() == 1
        && (space.board().isEmpty() || !distinct)) {
      return listing;
    }
    if (listing.size() > MOST_SIFTED) {
      throw Refusal.PAST_LIMIT.because(
          "%s would have to sift more than %s lists for %s. Narrow the ranges",
          Setting.EXHAUSTIVE, String.format(Locale.ROOT, "%,d", MOST_SIFTED), space.describe());
    }
    Draft draft = new Draft(space);
    PositionSet seen = new PositionSet(MOST_SIFTED);
    listing.kept =
        IntStream.range(0, (int) listing.size())
            .filter(
                number -> {
                  listing.get(number, draft);
                  return space.fitting(draft.count) == draft.count
                      && draft.legalize()
                      && (!distinct || seen.add(draft.fingerprint()));
                })
            .toArray();
    return listing;
  }

  long size() {
    return kept == null ? before[before.length - 1] : kept.length;
  }

  @Override
  public long size(long most) {
    return size();
  }

  @Override
  public boolean isAscending() {
    return ascending;
  }

  @Override
  public void get(long number, Draft draft) {
    draft.use(space);
    draft.count = get(kept == null ? number : kept[(int) number], draft.piles);
  }

  /** How many lists of a length there are over so many sizes. */
  private long lists(long sizes, int length) {
    long count = 1;
    long factors = ascending ? Math.min(length, sizes - 1) : sizes == 1 ? 0 : length;
    for (long i = 1; i <= factors && count < UNCOUNTED; i++) {
      count =
          ascending ? scale(count, sizes + length - 1 - factors + i, i) : scale(count, sizes, 1);
    }
    return count;
  }

  private static long scale(long count, long times, long over) {
    if (Math.multiplyHigh(count, times) == 0 && count * times >= 0) {
      return Math.min(count * times / over, UNCOUNTED);
    }
    BigInteger product = BigInteger.valueOf(count).multiply(BigInteger.valueOf(times));
    return product.divide(BigInteger.valueOf(over)).min(BigInteger.valueOf(UNCOUNTED)).longValue();
  }

  /** Writes the position of this number, and returns how many piles it has. */
  private int get(long number, long[] piles) {
    int found = Arrays.binarySearch(before, number);
    int longer = found >= 0 ? found : -found - 2;
    int count = fewest + longer;
    long rest = number - before[longer];
    for (int i = count - 1; i >= 0; i--) {
      long radix = space.board().isEmpty() ? sizes : Math.min(space.board().get(i), UNCOUNTED) + 1;
      long offset = ascending ? largestOf(rest, i + 1) : rest % radix;
      rest = ascending ? rest - (offset == 0 ? 0 : lists(offset, i + 1)) : rest / radix;
      piles[i] = space.size().min() + offset;
    }
    return padded ? unpad(piles, count) : count;
  }

  /** Ascending lists are numbered by their last size: all that stay below it come before. */
  private long largestOf(long number, int length) {
    long low = 0;
    long high = Math.min(sizes - 1, number);
    while (low < high) {
      long middle = (low + high + 1) / 2;
      if (lists(middle, length) <= number) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  private int unpad(long[] piles, int count) {
    int kept = count;
    while (kept > space.piles().min() && piles[ascending ? count - kept : kept - 1] == 0) {
      kept--;
    }
    System.arraycopy(piles, ascending ? count - kept : 0, piles, 0, kept);
    return kept;
  }
}
