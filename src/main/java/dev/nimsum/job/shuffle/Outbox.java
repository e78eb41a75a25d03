package dev.nimsum.job.shuffle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The parcels that one task is packing, one for each bucket, in bounded memory. */
public final class Outbox {
  private static final int MOST_BYTES = 16 << 20;
  private static final int RECENT = 1 << 12;

  /** Turns the items of one task into records. */
  public interface Packer<T> {
    void pack(T item);

    default void finish() {}
  }

  private final int sender;
  private final Map<Long, ParcelWriter> parcels = new HashMap<>();

  /** Some of the parcels by the last bits of their buckets, which spares boxing those. */
  private final @Nullable ParcelWriter[] recent = new ParcelWriter[RECENT];

  private final long[] recentBuckets = new long[RECENT];
  private int sequence;
  private long recordsSinceWeighing;

  private Outbox(int sender) {
    this.sender = sender;
  }

  /** Packs each partition with a packer of its own. Senders count up from {@code firstSender}. */
  public static <T> JavaPairRDD<Address, byte[]> send(
      JavaRDD<T> items, int firstSender, Function<Outbox, Packer<T>> packers) {
    return JavaPairRDD.fromJavaRDD(
        items.mapPartitionsWithIndex(
            (task, partition) -> {
              Outbox outbox = new Outbox(firstSender + task);
              Packer<T> packer = packers.call(outbox);
              return Iterators.flatMap(partition, item -> outbox.fill(packer, item, partition));
            },
            false));
  }

  /** Where to write one more record. */
  public ParcelWriter to(long bucket) {
    recordsSinceWeighing++;
    int slot = (int) bucket & (RECENT - 1);
    ParcelWriter parcel = recent[slot];
    if (parcel == null || recentBuckets[slot] != bucket) {
      parcel = parcels.computeIfAbsent(bucket, first -> new ParcelWriter());
      recent[slot] = parcel;
      recentBuckets[slot] = bucket;
    }
    return parcel;
  }

  private <T> Iterator<Tuple2<Address, byte[]>> fill(Packer<T> packer, T first, Iterator<T> rest) {
    packer.pack(first);
    while (!isFull() && rest.hasNext()) {
      packer.pack(rest.next());
    }
    if (!rest.hasNext()) {
      packer.finish();
    }
    List<Tuple2<Address, byte[]>> packed = new ArrayList<>();
    parcels.forEach(
        (bucket, parcel) ->
            packed.add(new Tuple2<>(new Address(bucket, sender, sequence), parcel.toBytes())));
    parcels.clear();
    Arrays.fill(recent, null);
    sequence++;
    return packed.iterator();
  }

  /** Weighs the parcels so seldom that it costs less than a step a record. */
  private boolean isFull() {
    if (recordsSinceWeighing <= 4L * parcels.size()) {
      return false;
    }
    recordsSinceWeighing = 0;
    return parcels.values().stream().mapToLong(ParcelWriter::position).sum() > MOST_BYTES;
  }
}
