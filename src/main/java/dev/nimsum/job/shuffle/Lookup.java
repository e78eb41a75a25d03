package dev.nimsum.job.shuffle;

import dev.nimsum.batch.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function0;

/**
 * Brings to each row the value and the note of the entry that has its key, and moves no row. A
 * first shuffle brings the entries together with the keys and places of the rows, and a second
 * takes the replies to those places. So the rows must be in the same order at each reading.
 *
 * @param entries each with a count of 1; of several with one key, the first stands for all
 * @param keys gives readers as for {@link Places#read}, which leave the counts at 0
 * @param reportsUntaken whether the tasks are also to get the entries whose key no row has
 */
public record Lookup(
    JavaRDD<Records> entries, Function0<BiConsumer<Batch, Records>> keys, boolean reportsUntaken) {
  /** The count of a reply where just one entry has the key, and no earlier row. */
  public static final int ONLY_MATCH = 2;

  /** The same where an earlier row has it. */
  public static final int TAKEN = ONLY_MATCH | 1;

  /** The rows of one task, and what was found for them. */
  public record Task(Iterator<Batch> batches, Findings findings) {}

  /**
   * Each partition of the result has one item.
   *
   * @param keyed the same rows in the same tasks, with at least their keys
   * @param excused other rows, which take entries but want no replies
   */
  public JavaRDD<Task> join(JavaRDD<Batch> rows, JavaRDD<Batch> keyed, JavaRDD<Batch> excused) {
    int tasks = rows.getNumPartitions();
    boolean reports = reportsUntaken;
    return deliver(
        rows,
        entries.union(Places.read(keyed, keys)).union(Places.read(excused, tasks, keys)),
        inbox -> Iterators.of(new Replier(inbox, tasks, reports)));
  }

  /**
   * The same, but the first row with a key gets a reply for each of its entries, in their order. A
   * later row gets one that is {@link #TAKEN}.
   */
  public JavaRDD<Task> joinAll(JavaRDD<Batch> rows, JavaRDD<Batch> keyed, JavaRDD<Batch> excused) {
    int tasks = rows.getNumPartitions();
    boolean reports = reportsUntaken;
    return deliver(
        rows,
        Places.read(keyed, keys).union(Places.read(excused, tasks, keys)).union(entries),
        inbox -> Iterators.of(new Dealer(inbox, tasks, reports)));
  }

  private JavaRDD<Task> deliver(
      JavaRDD<Batch> rows, JavaRDD<Records> all, FlatMapFunction<Inbox, Records> replier) {
    int tasks = rows.getNumPartitions();
    JavaRDD<Records> replies =
        Exchange.byKey(all, Math.max(tasks, entries.getNumPartitions())).flatMap(replier);
    return rows.zipPartitions(
        Exchange.byPlace(replies, tasks),
        (batches, only) -> List.of(new Task(batches, new Findings(only.next()))).iterator());
  }

  /** How many entries have the key, by the count of a reply. */
  public static long entriesOf(long count) {
    return count >>> 1;
  }

  /** The last bit of a count says whether a row has had the key. */
  private static boolean isTaken(long count) {
    return (count & 1) != 0;
  }

  /** Holds the entries of one bucket, which come first, while the keys of its rows stream past. */
  private static final class Replier extends BucketReplier {
    private static final int ONE_ENTRY = ONLY_MATCH;

    Replier(Inbox inbox, int tasks, boolean reportsUntaken) {
      super(inbox, tasks, reportsUntaken);
    }

    @Override
    void take(Records in) {
      table.expect(in);
      answer(in, hold(in));
    }

    /** Takes the entries at the start, and counts them. */
    private int hold(Records in) {
      int record = 0;
      for (; record < in.size() && in.count(record) > 0; record++) {
        int entry = table.find(in, record);
        if (entry >= 0) {
          held.setCount(entry, held.count(entry) + ONE_ENTRY);
        } else if (table.isFull(inbox.room())) {
          inbox.setAside(in, record);
        } else {
          table.add(entry, in, record);
          held.setCount(held.size() - 1, ONE_ENTRY);
        }
      }
      return record;
    }

    private void answer(Records in, int first) {
      for (int record = first; record < in.size(); record++) {
        int entry = table.find(in, record);
        if (entry >= 0) {
          long count = held.count(entry);
          held.setCount(entry, count | 1);
          reply(in.place(record), count, held, entry);
        } else if (inbox.hasSetAside()) {
          inbox.setAside(in, record);
        }
      }
    }

    @Override
    void endBucket() {
      for (int entry = 0; entry < held.size(); entry++) {
        if (!isTaken(held.count(entry))) {
          reportUntaken(held, entry);
        }
      }
    }
  }
}
