package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.job.shuffle.Address;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Matches answers that are so few that every task can have them all. Nothing is shuffled. */
final class BroadcastMatches implements Matches {
  /** Packed, which is some 150,000 short answers. Each task holds ten times as much. */
  private static final int MOST_BYTES = 2 << 20;

  private static final int NO_TASK = -1;

  private final AnswerIndex index;
  private final int[] firstTasks;
  private final boolean givesExtras;

  /** {@code firstTasks} has, for each entry of the index, the first task with a row of its id. */
  private BroadcastMatches(AnswerIndex index, int[] firstTasks, int task) {
    this.index = index;
    givesExtras = task == 0;
    for (int i = 0; i < firstTasks.length; i++) {
      index.entries.get(i).isTaken = firstTasks[i] != NO_TASK && firstTasks[i] < task;
    }
    this.firstTasks = firstTasks;
  }

  /**
   * Empty if the answers are too many. The {@code ids} are those of the {@code rows}, and answers
   * to the {@code excused} ones are not extra.
   */
  static Optional<JavaRDD<Task>> join(
      AnswerMatcher matcher,
      JavaRDD<Batch> answers,
      JavaRDD<Batch> ids,
      JavaRDD<Batch> excused,
      JavaRDD<Batch> rows) {
    int share = MOST_BYTES / Math.max(1, answers.getNumPartitions());
    List<byte[]> packed =
        new ArrayList<>(answers.mapPartitions(task -> packUpTo(share, task, matcher)).collect());
    if (packed.size() < answers.getNumPartitions()) {
      return Optional.empty();
    }
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(rows.context());
    Broadcast<List<byte[]>> all = spark.broadcast(packed);
    // Excused ids count as those of further tasks, which come too late to take an answer from a
    // row.
    List<BitSet> taken =
        ids.union(excused)
            .mapPartitions(task -> List.of(taken(task, matcher, index(all.value()))).iterator())
            .collect();
    Broadcast<int[]> firstTasks = spark.broadcast(firstTasks(taken));
    return Optional.of(
        rows.mapPartitionsWithIndex(
            (task, batches) ->
                List.of(
                        new Task(
                            batches,
                            new BroadcastMatches(index(all.value()), firstTasks.value(), task)))
                    .iterator(),
            false));
  }

  /** All the answers of a task, or nothing as soon as they take more bytes than this. */
  private static Iterator<byte[]> packUpTo(
      int bytes, Iterator<Batch> answers, AnswerMatcher matcher) {
    ParcelWriter out = new ParcelWriter();
    while (out.position() <= bytes && answers.hasNext()) {
      matcher.packAnswers(answers.next(), id -> out);
    }
    return out.position() <= bytes
        ? List.of(out.toBytes()).iterator()
        : Collections.emptyIterator();
  }

  private static AnswerIndex index(List<byte[]> packed) {
    AnswerIndex index = new AnswerIndex(0);
    packed.forEach(
        bytes -> index.addAll(new Parcel(new Address(0, 0, 0), bytes.clone()), index.entries::add));
    return index;
  }

  /** The entries of the index that some rows take. */
  private static BitSet taken(Iterator<Batch> rows, AnswerMatcher matcher, AnswerIndex index) {
    rows.forEachRemaining(
        batch ->
            IntStream.range(0, batch.rows()).mapToObj(matcher.ids(batch)).forEach(index::take));
    BitSet taken = new BitSet();
    IntStream.range(0, index.entries.size())
        .filter(i -> index.entries.get(i).isTaken)
        .forEach(taken::set);
    return taken;
  }

  private static int[] firstTasks(List<BitSet> taken) {
    int[] first = new int[taken.stream().mapToInt(BitSet::length).max().orElse(0)];
    Arrays.fill(first, NO_TASK);
    for (int task = taken.size() - 1; task >= 0; task--) {
      int number = task;
      taken.get(task).stream().forEach(entry -> first[entry] = number);
    }
    return first;
  }

  @Override
  public @Nullable Match next(Object id) {
    return index.take(id);
  }

  @Override
  public void finish(Extras extras) throws IOException {
    for (int i = 0; givesExtras && i < index.entries.size(); i++) {
      if (i >= firstTasks.length || firstTasks[i] == NO_TASK) {
        extras.add(index.entries.get(i).id, index.entries.get(i).answer);
      }
    }
  }
}
