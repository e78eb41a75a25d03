package dev.nimsum.job.shuffle;

import org.jspecify.annotations.Nullable;

/** The middle of a {@link Lookup}: it replies to the records of one bucket after another. */
abstract class BucketReplier implements Iterators.Maker<Records> {
  final Inbox inbox;
  final KeyTable table = new KeyTable();
  final Records held = table.entries();
  private final Records replies = new Records();
  private final int tasks;
  private final boolean reportsUntaken;
  private boolean isInBucket;

  BucketReplier(Inbox inbox, int tasks, boolean reportsUntaken) {
    this.inbox = inbox;
    this.tasks = tasks;
    this.reportsUntaken = reportsUntaken;
  }

  /** Takes the next records of a bucket. */
  abstract void take(Records in);

  /** Called before the table is cleared. */
  void endBucket() {}

  @Override
  public final @Nullable Records next() {
    if (!isInBucket && !inbox.nextBucket()) {
      return null;
    }
    replies.clear();
    Records in = inbox.next();
    isInBucket = in != null;
    if (in != null) {
      take(in);
    } else {
      endBucket();
      table.clear();
    }
    return replies;
  }

  /** Sends a record's key, value and note to the row in a place, unless that row is excused. */
  final void reply(long place, long count, Records from, int record) {
    if (Places.task(place) < tasks) {
      int reply = replies.add(place, from.value(record), count);
      replies.setKey(reply, from.key(record));
      replies.copyNote(reply, from, record);
    }
  }

  final void reportUntaken(Records from, int entry) {
    if (reportsUntaken) {
      int task = Math.floorMod(Routing.mix(from.key(entry)), tasks);
      replies.setPlace(replies.add(from, entry), Places.of(task, Places.NO_ROW));
    }
  }
}
