package dev.nimsum.job.shuffle;

import dev.nimsum.batch.Batch;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Lookup} has found for the rows of one task. For each batch: {@link #bind} it, and
 * {@link #reach} all its rows in order.
 */
public final class Findings {
  private final Stretch stretch;
  private final Records keys = new Records();
  private long rowsBefore;
  private int batchRows;

  /** These rows of the batch have no sure key, and may have asked for any. */
  private Set<Integer> unreadable = Set.of();

  /** The replies of the stretch that no row has been seen to match. */
  private int unmatched;

  Findings(Stretch stretch) {
    this.stretch = stretch;
  }

  /** Reads its keys again, to be sure that these are the rows that asked. */
  public void bind(Batch batch, BiConsumer<Batch, Records> reader) {
    rowsBefore += batchRows;
    batchRows = batch.rows();
    unreadable = batch.unreadable().keySet();
    keys.blank(batchRows, rowsBefore);
    reader.accept(batch, keys);
  }

  /** As the reader has given them. */
  public Records keys() {
    return keys;
  }

  /** Loads the {@link #replies} to some rows from this one on, and returns the row after them. */
  public int reach(int first) {
    while (stretch.end() <= rowsBefore + first) {
      nextStretch();
    }
    int end = (int) Math.min(batchRows, stretch.end() - rowsBefore);
    for (int row = first; row < end; row++) {
      for (int reply = replyTo(row); reply >= 0; reply = replyAfter(reply)) {
        if (replies().key(reply) == keys.key(row) || unreadable.contains(row)) {
          unmatched--;
        }
      }
    }
    return end;
  }

  private boolean nextStretch() {
    if (unmatched > 0) {
      throw new IllegalStateException(
          "the input gave other rows at its second reading; did it change during the run?");
    }
    boolean isThere = stretch.next();
    unmatched = replies().size();
    return isThere;
  }

  public Records replies() {
    return stretch.records();
  }

  /** As {@link Stretch#at}, for a row of the batch that has just been reached. */
  public int replyTo(int row) {
    return stretch.at(rowsBefore + row);
  }

  /** As {@link Stretch#after}. */
  public int replyAfter(int reply) {
    return stretch.after(reply);
  }

  /** Call it after the last batch. */
  public void finish() {
    boolean hasMore = true;
    while (hasMore) {
      hasMore = nextStretch();
    }
  }

  /** After that, more of this task's share of the entries that no row has taken; or null. */
  public @Nullable Records nextUntaken() {
    return stretch.nextOfNoRow();
  }
}
