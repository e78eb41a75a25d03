package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.job.shuffle.Address;
import dev.nimsum.job.shuffle.Buckets;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Outbox;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.job.verify.stored.Matches.Match;
import dev.nimsum.job.verify.stored.Matches.Task;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;

/**
 * Brings answers to their rows, in two shuffles. The first brings each answer together with the ids
 * and places of its rows. The second sends it on to those places, as a reply.
 */
final class AnswerExchange {
  private AnswerExchange() {}

  /**
   * The {@code ids} are those of the {@code rows}, and answers to the {@code excused} ones are not
   * extra.
   */
  static JavaRDD<Task> join(
      AnswerMatcher matcher,
      JavaRDD<Batch> answers,
      JavaRDD<Batch> ids,
      JavaRDD<Batch> excused,
      JavaRDD<Batch> rows) {
    int answerTasks = answers.getNumPartitions();
    Buckets byId =
        new Buckets(
            Math.max(
                rows.context().defaultParallelism(),
                Math.max(answerTasks, rows.getNumPartitions())));
    Buckets stretches = new Buckets(rows.getNumPartitions());
    // The senders of answers are negative, so that their parcels come first.
    JavaPairRDD<Address, byte[]> both =
        Outbox.send(ids, 0, out -> new Asker(matcher, byId, out))
            .union(
                Outbox.send(excused, rows.getNumPartitions(), out -> new Asker(matcher, byId, out)))
            .union(
                Outbox.send(
                    answers,
                    -answerTasks,
                    out -> batch -> matcher.packAnswers(batch, id -> out.to(bucketOf(id, byId)))));
    JavaPairRDD<Address, byte[]> replies =
        Outbox.send(
            byId.deliver(both).mapPartitions(Inbox::new), 0, out -> new Replier(stretches, out));
    return rows.zipPartitions(
        stretches.deliver(replies),
        (batches, parcels) ->
            List.of(
                    new Task(
                        batches,
                        new Matches(new Inbox(parcels), stretches, TaskContext.getPartitionId())))
                .iterator());
  }

  /** Answers with no id meet no row, so they go by their sender and not all to one task. */
  private static long bucketOf(Object id, Buckets byId) {
    return id.equals(CellText.NO_ID) ? byId.in(TaskContext.getPartitionId(), 0) : byId.ofKey(id);
  }

  /** Packs each id with the number of its row in the task. */
  private static final class Asker implements Outbox.Packer<Batch> {
    private final AnswerMatcher matcher;
    private final Buckets byId;
    private final Outbox outbox;
    private long rowsBefore;

    Asker(AnswerMatcher matcher, Buckets byId, Outbox outbox) {
      this.matcher = matcher;
      this.byId = byId;
      this.outbox = outbox;
    }

    @Override
    public void pack(Batch batch) {
      IntFunction<Object> ids = matcher.ids(batch);
      for (int row = 0; row < batch.rows(); row++) {
        Object id = ids.apply(row);
        if (!id.equals(CellText.NO_ID)) {
          ParcelWriter out = outbox.to(byId.ofKey(id));
          out.writeKey(id);
          out.writeVarLong(rowsBefore + row, true);
        }
      }
      rowsBefore += batch.rows();
    }
  }

  /** Holds the answers of one bucket while the ids of its rows stream past. */
  private static final class Replier implements Outbox.Packer<Parcel> {
    private final Buckets stretches;
    private final Outbox outbox;
    private AnswerIndex index = new AnswerIndex(0);
    private long bucket;

    Replier(Buckets stretches, Outbox outbox) {
      this.stretches = stretches;
      this.outbox = outbox;
    }

    @Override
    public void pack(Parcel in) {
      if (in.bucket() != bucket) {
        finish();
        bucket = in.bucket();
      }
      if (in.sender() < 0) {
        index.addAll(in, this::sendExtra);
      }
      while (in.hasMore()) {
        reply(in.readKey(), in.sender(), in.readVarLong(true));
      }
    }

    private void reply(Object id, int task, long row) {
      Match match = index.take(id);
      // Excused ids come last, and from no task that has rows.
      if (match != null && task < stretches.numPartitions()) {
        ParcelWriter out = outbox.to(stretches.in(task, row / Matches.STRETCH));
        out.writeShort((int) (row % Matches.STRETCH));
        out.writeInt(id.hashCode());
        match.answer().pack(out);
        out.writeVarLong(match.answers(), true);
        out.writeBoolean(match.isTaken());
      }
    }

    @Override
    public void finish() {
      for (AnswerIndex.Entry entry : index.entries()) {
        if (!entry.isTaken) {
          sendExtra(entry);
        }
      }
      index = new AnswerIndex(index.entries().size());
    }

    private void sendExtra(AnswerIndex.Entry entry) {
      ParcelWriter out =
          outbox.to(stretches.in((int) (bucket % stretches.numPartitions()), Matches.EXTRAS));
      out.writeKey(entry.id);
      entry.answer.pack(out);
    }
  }
}
