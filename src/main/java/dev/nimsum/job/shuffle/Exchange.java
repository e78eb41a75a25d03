package dev.nimsum.job.shuffle;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One shuffle of {@link Records}. Spark sorts their parcels, so a bucket has its records in the
 * order of the RDD that they came from, on any cluster and at every attempt.
 */
public final class Exchange implements Serializable {
  /** Tests lower it, so that small inputs spill. */
  public static final String ROOM_SETTING = "spark.nimsum.shuffle.room";

  private final Routing routing;
  private final long room;

  private Exchange(Routing routing, long room) {
    this.routing = routing;
    this.room = room;
  }

  /** The bytes of records that a task may hold for any one purpose. */
  public static long room(JavaRDD<?> any) {
    return any.context().conf().getSizeAsBytes(ROOM_SETTING, "16m");
  }

  /** Brings the records of each key into one bucket, among at least so many partitions. */
  public static JavaRDD<Inbox> byKey(JavaRDD<Records> records, int partitions) {
    Routing routing =
        Routing.ByKey.over(Math.max(partitions, records.context().defaultParallelism()));
    return new Exchange(routing, room(records)).deliver(records);
  }

  /** Takes records to their places among the rows of so many tasks. */
  public static JavaRDD<Stretch> byPlace(JavaRDD<Records> records, int tasks) {
    Routing.ByPlace routing = Routing.ByPlace.over(tasks);
    return new Exchange(routing, room(records))
        .deliver(records)
        .map(inbox -> new Stretch(inbox, routing));
  }

  /** Each partition of the result has one item. */
  private JavaRDD<Inbox> deliver(JavaRDD<Records> records) {
    JavaPairRDD<Address, byte[]> sorted =
        JavaPairRDD.fromJavaRDD(
                records.mapPartitionsWithIndex(
                    (task, own) -> Iterators.of(new Sender(task, own)), false))
            .repartitionAndSortWithinPartitions(new ByAddress(routing.partitions()));
    ((ShuffledRDD<?, ?, ?>) sorted.rdd()).setSerializer(new ParcelSerializer());
    return sorted.mapPartitions(parcels -> List.of(new Inbox(parcels, routing, room)).iterator());
  }

  private final class Sender implements Iterators.Maker<Tuple2<Address, byte[]>> {
    private final Outbox outbox = new Outbox(routing::bucket);
    private final int task;
    private final Iterator<Records> records;
    private int sequence;

    Sender(int task, Iterator<Records> records) {
      this.task = task;
      this.records = records;
    }

    @Override
    public @Nullable Tuple2<Address, byte[]> next() {
      if (outbox.isEmpty()) {
        while (!outbox.isFull(room) && records.hasNext()) {
          outbox.addAll(records.next());
        }
      }
      if (outbox.isEmpty()) {
        return null;
      }
      int bucket = outbox.bucket();
      Address address =
          new Address(bucket % routing.partitions(), routing.rank(bucket), task, sequence++);
      return new Tuple2<>(address, outbox.nextParcel());
    }
  }

  private static final class ByAddress extends Partitioner {
    private final int partitions;

    ByAddress(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int getPartition(Object address) {
      return ((Address) address).partition();
    }

    @Override
    public int numPartitions() {
      return partitions;
    }
  }
}
