package dev.nimsum.job.shuffle;

/**
 * The middle of {@link Lookup#joinAll}. It holds the keys of one bucket's rows, which come first,
 * while the entries stream past, so its memory does not grow with the entries of a key.
 */
final class Dealer extends BucketReplier {
  Dealer(Inbox inbox, int tasks, boolean reportsUntaken) {
    super(inbox, tasks, reportsUntaken);
  }

  @Override
  void take(Records in) {
    for (int record = 0; record < in.size(); record++) {
      int first = table.find(in, record);
      if (first >= 0) {
        deal(in, record, first);
      } else if (table.isFull(inbox.room())) {
        inbox.setAside(in, record);
      } else {
        table.add(first, in, record);
        if (isEntry(in, record)) {
          reportUntaken(in, record);
        }
      }
    }
  }

  private static boolean isEntry(Records in, int record) {
    return in.count(record) > 0;
  }

  /** An entry goes to the first row with its key, and a later row is told that it is one. */
  private void deal(Records in, int record, int first) {
    if (isEntry(held, first)) {
      return;
    }
    if (isEntry(in, record)) {
      reply(held.place(first), Lookup.ONLY_MATCH, in, record);
    } else {
      reply(in.place(record), Lookup.TAKEN, in, record);
    }
  }
}
