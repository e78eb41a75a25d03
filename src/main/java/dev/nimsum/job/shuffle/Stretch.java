package dev.nimsum.job.shuffle;

import dev.nimsum.job.shuffle.Routing.ByPlace;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The records that have come to the rows of one task, for one stretch of rows at a time. */
public final class Stretch {
  private final Inbox inbox;
  private final Records records = new Records();
  private final ByPlace routing;
  private final int[] byRow;

  /** By record, the next one for the same row. */
  private int[] later = {};

  private long first;
  private long end;
  private boolean hasRest;

  Stretch(Inbox inbox, ByPlace routing) {
    this.routing = routing;
    byRow = new int[1 << routing.stretchBits()];
    this.inbox = inbox;
  }

  /** Goes on to the next stretch that has records; false if there is none. */
  public boolean next() {
    while (end < Long.MAX_VALUE && inbox.nextBucket()) {
      hasRest = inbox.rank() == ByPlace.LAST_RANK;
      if (hasRest) {
        break;
      }
      int rows = 1 << routing.bitsAfter(inbox.cuts());
      if (load(rows > 1 ? inbox.room() : Long.MAX_VALUE)) {
        index(rows);
        return true;
      }
    }
    records.clear();
    first = Long.MAX_VALUE;
    end = Long.MAX_VALUE;
    return false;
  }

  /** Tells whether the bucket has fitted. If not, all of it comes again as shorter stretches. */
  private boolean load(long room) {
    records.clear();
    for (Records more = inbox.next(); more != null; more = inbox.next()) {
      records.addAll(more);
      if (records.bytes() > room || inbox.hasSetAside()) {
        for (int record = 0; record < records.size(); record++) {
          inbox.setAside(records, record);
        }
        records.clear();
      }
    }
    return !inbox.hasSetAside();
  }

  private void index(int rows) {
    first = Places.row(records.place(0)) & -rows;
    end = first + rows;
    Arrays.fill(byRow, 0, rows, Records.NONE);
    if (later.length < records.size()) {
      later = new int[2 * records.size()];
    }
    for (int record = records.size() - 1; record >= 0; record--) {
      int row = (int) records.place(record) & (rows - 1);
      later[record] = byRow[row];
      byRow[row] = record;
    }
  }

  public Records records() {
    return records;
  }

  public long first() {
    return first;
  }

  /** The row after its last. */
  public long end() {
    return end;
  }

  /** The first record of a row before the {@link #end} and behind the stretch before, if any. */
  public int at(long row) {
    return row < first ? Records.NONE : byRow[(int) (row - first)];
  }

  /** The next record for the same row, in the order in which they were sent, if there is one. */
  int after(int record) {
    return later[record];
  }

  /** After the last stretch, more of the records for {@link Places#NO_ROW}; or null. */
  @Nullable Records nextOfNoRow() {
    return hasRest ? inbox.next() : null;
  }
}
