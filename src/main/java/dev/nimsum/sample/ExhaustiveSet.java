package dev.nimsum.sample;

import dev.nimsum.error.UsageException;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;

/** Every position in range, one game after another. */
final class ExhaustiveSet extends DataSet {
  private static final long MOST_ROWS = 1_000_000_000;
  private static final long MOST_PILES = 30 * MOST_ROWS;

  private final List<Listing> listings;
  private final long rows;

  ExhaustiveSet(List<Space> spaces, boolean distinct) {
    super(spaces);
    listings = spaces.stream().map(space -> new Listing(space, distinct)).toList();
    rows =
        listings.stream()
            .mapToLong(Listing::size)
            .reduce(0, (a, b) -> Math.min(a + b, Listing.UNCOUNTED));
    long limit = Math.min(MOST_ROWS, MOST_PILES / Math.max(1, mostPiles()));
    if (rows > limit) {
      throw new UsageException(
          String.format(
              Locale.ROOT,
              "--exhaustive would list %s%,d positions, and the limit is %,d. Narrow --piles or --size%s",
              rows == Listing.UNCOUNTED ? "at least " : "",
              rows,
              limit,
              distinct ? "" : ", or add --distinct"));
    }
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  void fill(Row row, long id) {
    int index = 0;
    long number = id;
    while (number >= listings.get(index).size()) {
      number -= listings.get(index++).size();
    }
    row.space = spaces.get(index);
    row.count = listings.get(index).get(number, row.piles);
  }
}
