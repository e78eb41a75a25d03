package dev.nimsum.job.shuffle;

import org.jspecify.annotations.Nullable;

/**
 * The middle of {@link Lookup#joinAll}. It holds the keys of one bucket's rows, which come first,
 * while the entries stream past, so its memory does not grow with the entries of a key.
 */
final class Dealer implements Iterators.Maker<Records> {
  private final Inbox inbox;
  private final int tasks;
  private final boolean reportsUntaken;
  private final KeyTable table = new KeyTable();
  private final Records held = table.entries();
  private final Records replies = new Records();
  private boolean isInBucket;

  Dealer(Inbox inbox, int tasks, boolean reportsUntaken) {
    this.inbox = inbox;
    this.tasks = tasks;
    this.reportsUntaken = reportsUntaken;
  }

  @Override
  public @Nullable Records next() {
    if (!isInBucket && !inbox.nextBucket()) {
      return null;
    }
    replies.clear();
    Records in = inbox.next();
    isInBucket = in != null;
    if (in == null) {
      table.clear();
      return replies;
    }
    for (int record = 0; record < in.size(); record++) {
      int first = table.find(in, record);
      if (first >= 0) {
        reply(in, record, first);
      } else if (table.isFull(inbox.room())) {
        inbox.setAside(in, record);
      } else {
        table.add(first, in, record);
        if (isEntry(in, record)) {
          reportUntaken(in, record);
        }
      }
    }
    return replies;
  }

  private static boolean isEntry(Records in, int record) {
    return in.count(record) > 0;
  }

  /** An entry goes to the first row with its key, and a later row is told that it is one. */
  private void reply(Records in, int record, int first) {
    boolean isEntry = isEntry(in, record);
    long place = isEntry ? held.place(first) : in.place(record);
    if (Places.task(place) < tasks && !isEntry(held, first)) {
      int reply = replies.add(place, in.value(record), isEntry ? Lookup.ONLY_MATCH : Lookup.TAKEN);
      replies.setKey(reply, in.key(record));
      replies.copyNote(reply, in, record);
    }
  }

  private void reportUntaken(Records in, int record) {
    if (reportsUntaken) {
      replies.setPlace(replies.add(in, record), Lookup.placeOfUntaken(in.key(record), tasks));
    }
  }
}
