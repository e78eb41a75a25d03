package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Brings rows with the same id together. They travel in small batches, not one by one. */
final class IdShuffle {
  /** Some rows of one side. */
  record Piece(boolean holdsAnswers, Batch batch) implements Serializable {}

  /** Within a partition: the answers, then the positions, each in the order of their files. */
  private record Key(int partition, boolean holdsAnswers, int task, long sequence)
      implements Comparable<Key>, Serializable {
    private static final Comparator<Key> ORDER =
        Comparator.comparing(Key::holdsAnswers, Comparator.reverseOrder())
            .thenComparingInt(Key::task)
            .thenComparingLong(Key::sequence);

    @Override
    public int compareTo(Key other) {
      return ORDER.compare(this, other);
    }

    /** Spark's partitioner takes this as it is, since it is below the number of partitions. */
    @Override
    public int hashCode() {
      return partition;
    }
  }

  private IdShuffle() {}

  static JavaRDD<Piece> of(
      JavaRDD<Batch> answers, JavaRDD<Batch> positions, AnswerMatcher matcher, int partitions) {
    return keyed(answers, true, matcher, partitions)
        .union(keyed(positions, false, matcher, partitions))
        .repartitionAndSortWithinPartitions(new HashPartitioner(partitions))
        .values();
  }

  private static JavaPairRDD<Key, Piece> keyed(
      JavaRDD<Batch> batches, boolean holdsAnswers, AnswerMatcher matcher, int partitions) {
    // Each attempt at a task gets its own copy, at 0.
    AtomicLong sequence = new AtomicLong();
    return batches.flatMapToPair(
        batch -> {
          Column ids = matcher.ids(batch);
          List<Tuple2<Key, Piece>> pieces = new ArrayList<>();
          IntStream.range(0, batch.rows())
              .boxed()
              .collect(Collectors.groupingBy(row -> partition(CellText.id(ids, row), partitions)))
              .forEach(
                  (partition, rows) -> {
                    int task = TaskContext.getPartitionId();
                    Key key = new Key(partition, holdsAnswers, task, sequence.incrementAndGet());
                    int[] chosen = rows.stream().mapToInt(Integer::intValue).toArray();
                    Batch piece = batch.copy(chosen, chosen.length);
                    pieces.add(new Tuple2<>(key, new Piece(holdsAnswers, piece)));
                  });
          return pieces.iterator();
        });
  }

  /** Takes the high bits of a product, as the low ones will place the id in a hash table. */
  private static int partition(String id, int partitions) {
    long mixed = (id.hashCode() * 0x9E3779B97F4A7C15L) >>> 32;
    return (int) ((mixed * partitions) >>> 32);
  }
}
