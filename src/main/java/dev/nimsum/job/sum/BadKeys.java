package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Leaf;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.shuffle.Iterators;
import dev.nimsum.write.RejectFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Finds the rows of the keys whose sums could not be labeled. The keys may be too many to
 * broadcast, so a bit set of their hashes picks the suspects, and only those are shuffled.
 */
final class BadKeys {
  private static final int HASH_BITS = 24;

  private record Suspect(RejectFile.Row row, @Nullable Rejection ownFault)
      implements Serializable {}

  private BadKeys() {}

  /** Stops the job if a malformed row can be read as having either of two keys that have rows. */
  static void requireCertain(JavaPairRDD<Object, PartialSum> sums) {
    List<String> places =
        sums.flatMap(sum -> sum._2().doubtfulRows().iterator())
            .mapToPair(place -> new Tuple2<>(place, 1))
            .reduceByKey(Integer::sum)
            .filter(keys -> keys._2() > 1)
            .keys()
            .takeOrdered(1);
    if (!places.isEmpty()) {
      throw SumKeys.uncertain(Message.of("%s, whose fields fit more than one key", places.get(0)));
    }
  }

  static JavaRDD<Tuple2<RejectFile.Row, Rejection>> rows(
      JobRun run,
      JavaRDD<Batch> batches,
      JavaPairRDD<Object, PartialSum> sums,
      Function0<SumReader> readers) {
    Partitioner byKey = new HashPartitioner(sums.getNumPartitions());
    JavaPairRDD<Object, Rejection> faults =
        sums.filter(sum -> sum._2().fault != null)
            .mapValues(sum -> Objects.requireNonNull(sum.fault));
    Broadcast<BitSet> hashes = run.spark().broadcast(hashes(faults.keys()));
    return batches
        .mapPartitionsToPair(
            task -> {
              SumReader reader = readers.call();
              return Iterators.flatMap(task, batch -> suspects(batch, reader, hashes.value()));
            })
        .partitionBy(byKey)
        .zipPartitions(faults.partitionBy(byKey), BadKeys::convict);
  }

  private static BitSet hashes(JavaRDD<Object> keys) {
    return keys.treeAggregate(
        new BitSet(),
        (bits, key) -> {
          bits.set(hash(key));
          return bits;
        },
        (bits, more) -> {
          bits.or(more);
          return bits;
        });
  }

  private static int hash(Object key) {
    return Leaf.hash(key.hashCode(), HASH_BITS);
  }

  private static Iterator<Tuple2<Object, Suspect>> suspects(
      Batch batch, SumReader reader, BitSet hashes) {

    List<Tuple2<Object, Suspect>> suspects = new ArrayList<>();
    reader.forEachOf(
        batch,
        key -> hashes.get(hash(key)),
        (key, row) ->
            suspects.add(
                new Tuple2<>(key, new Suspect(RejectFile.Row.of(batch, row), reader.fault(row)))));
    return suspects.iterator();
  }

  private static Iterator<Tuple2<RejectFile.Row, Rejection>> convict(
      Iterator<Tuple2<Object, Suspect>> suspects, Iterator<Tuple2<Object, Rejection>> faults) {
    Map<Object, Rejection> byKey = new HashMap<>();
    faults.forEachRemaining(fault -> byKey.put(fault._1(), fault._2()));
    return Iterators.flatMap(
        suspects,
        pair -> {
          Suspect suspect = pair._2();
          Rejection fault = suspect.ownFault() == null ? byKey.get(pair._1()) : suspect.ownFault();
          return fault == null
              ? Collections.emptyIterator()
              : List.of(new Tuple2<>(suspect.row(), fault)).iterator();
        });
  }
}
