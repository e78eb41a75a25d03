package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.job.shuffle.Buckets;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Parcel;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The answers to the rows of one task, as the {@link AnswerExchange} has sent them. */
final class Matches {
  /**
   * The first answer with a row's id.
   *
   * @param answers how many have that id
   * @param isTaken whether an earlier row has it too
   */
  record Match(StoredAnswer answer, long answers, boolean isTaken) {}

  /** Takes an answer that belongs to no row. */
  interface Extras {
    void add(Object id, StoredAnswer answer) throws IOException;
  }

  /** The rows of one task with their answers. */
  record Task(Iterator<Batch> batches, Matches matches) {}

  /** A task holds the replies for so many rows at a time, which are one bucket. */
  static final int STRETCH = 1 << 16;

  /** The bucket after those of all stretches. */
  static final long EXTRAS = Integer.MAX_VALUE;

  private final Inbox replies;
  private final Buckets stretches;
  private final int task;
  private @Nullable Match[] matches = {};
  private final int[] idHashes = new int[STRETCH];
  private long row;
  private long unused;

  Matches(Inbox replies, Buckets stretches, int task) {
    this.replies = replies;
    this.stretches = stretches;
    this.task = task;
  }

  /** Call it for every row, in order. Null if no answer has the row's id. */
  @Nullable Match next(Object id) {
    int place = (int) (row % STRETCH);
    if (place == 0) {
      readStretch(stretches.in(task, row / STRETCH));
    }
    row++;
    Match match = matches[place];
    if (match != null && idHashes[place] == id.hashCode()) {
      unused--;
    }
    return match;
  }

  private void readStretch(long bucket) {
    matches = new Match[STRETCH];
    for (Parcel in = replies.nextFor(bucket); in != null; in = replies.nextFor(bucket)) {
      for (; in.hasMore(); unused++) {
        int place = in.readShortUnsigned();
        idHashes[place] = in.readInt();
        matches[place] = new Match(StoredAnswer.unpack(in), in.readVarLong(true), in.readBoolean());
      }
    }
  }

  /** After the last row, gives this task's share of the extra answers. */
  void finish(Extras extras) throws IOException {
    long bucket = stretches.in(task, EXTRAS);
    for (Parcel in = replies.nextFor(bucket); in != null; in = replies.nextFor(bucket)) {
      while (in.hasMore()) {
        extras.add(in.readKey(), StoredAnswer.unpack(in));
      }
    }
    if (unused > 0 || replies.hasNext()) {
      throw new IllegalStateException(
          "the input gave other rows at its second reading; did it change during the run?");
    }
  }
}
