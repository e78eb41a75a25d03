package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.Space.Census;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every position of a space, one game after another. */
final class ExhaustiveSet extends DataSet {
  private static final long MOST_ROWS = 1_000_000_000;
  private static final long MOST_PILES = 30 * MOST_ROWS;

  private final List<Census> listings;

  /** The id of the first row of each. */
  private final long[] starts;

  private final long rows;

  ExhaustiveSet(List<Family> families, boolean distinct) {
    super(families);
    List<Space> spaces = families.stream().flatMap(family -> family.all().stream()).toList();
    Stream<Census> all =
        families.get(0).first.isPlayed()
            ? Reachable.ofAll(spaces, distinct).stream()
            : spaces.stream().map(space -> Listing.ofValid(space, distinct));
    listings = all.filter(listing -> listing.size(MOST_ROWS) > 0).toList();
    starts = new long[listings.size() + 1];
    for (int i = 0; i < listings.size(); i++) {
      starts[i + 1] = Math.min(starts[i] + listings.get(i).size(MOST_ROWS), Census.UNCOUNTED);
    }
    rows = starts[listings.size()];
    long limit = Math.min(MOST_ROWS, MOST_PILES / Math.max(1, mostPiles()));
    if (rows > limit) {
      throw Refusal.PAST_LIMIT.because(
          "%s would list %s%s positions, and the limit is %s. Narrow %s or %s%s",
          Setting.EXHAUSTIVE,
          rows == Census.UNCOUNTED ? "at least " : "",
          String.format(Locale.ROOT, "%,d", rows),
          String.format(Locale.ROOT, "%,d", limit),
          Setting.PILES,
          Setting.SIZE,
          distinct ? "" : Message.of(", or add %s", Setting.DISTINCT));
    }
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  void fill(Draft row, long id) {
    int found = Arrays.binarySearch(starts, id);
    int index = found >= 0 ? found : -found - 2;
    listings.get(index).get(id - starts[index], row);
  }
}
