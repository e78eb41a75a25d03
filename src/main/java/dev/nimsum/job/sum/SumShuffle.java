package dev.nimsum.job.sum;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Buckets;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Iterators;
import dev.nimsum.job.shuffle.Outbox;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.job.sum.SumReader.Flight;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Adds up the partial sums of each group, which is a key or a {@link Flight}. A task first adds up
 * those that it meets within a short while, so that a common key is shuffled seldom.
 */
final class SumShuffle implements Outbox.Packer<Tuple2<Object, PartialSum>> {
  private static final long MOST_BYTES_HELD = 8 << 20;

  private final Outbox outbox;
  private final Buckets buckets;
  private final Rulebook rulebook;
  private final Map<Object, PartialSum> held = new HashMap<>();
  private long heldBytes;

  private SumShuffle(Outbox outbox, Buckets buckets, Rulebook rulebook) {
    this.outbox = outbox;
    this.buckets = buckets;
    this.rulebook = rulebook;
  }

  /** The result has each group once, in the partition that {@code buckets} gives it. */
  static JavaPairRDD<Object, PartialSum> reduce(
      JavaRDD<Tuple2<Object, PartialSum>> sums, Buckets buckets, Broadcast<Rulebook> rulebook) {
    return buckets
        .deliver(Outbox.send(sums, 0, outbox -> new SumShuffle(outbox, buckets, rulebook.value())))
        .mapPartitionsToPair(
            parcels -> {
              Inbox inbox = new Inbox(parcels);
              return Iterators.flatMap(inbox, first -> addUp(first, inbox, rulebook.value()));
            });
  }

  @Override
  public void pack(Tuple2<Object, PartialSum> sum) {
    if (add(sum._1(), sum._2(), held, rulebook)) {
      heldBytes += sum._2().bytes() + (sum._1() instanceof String key ? key.length() : 0);
    }
    if (heldBytes > MOST_BYTES_HELD) {
      finish();
    }
  }

  @Override
  public void finish() {
    held.forEach(
        (group, sum) -> {
          ParcelWriter out = outbox.to(buckets.ofKey(group));
          packGroup(group, out);
          sum.pack(out);
        });
    held.clear();
    heldBytes = 0;
  }

  private static Iterator<Tuple2<Object, PartialSum>> addUp(
      Parcel first, Inbox rest, Rulebook rulebook) {
    Map<Object, PartialSum> sums = new LinkedHashMap<>();
    for (Parcel in = first; in != null; in = rest.nextFor(first.bucket())) {
      while (in.hasMore()) {
        add(unpackGroup(in), PartialSum.unpack(in), sums, rulebook);
      }
    }
    return sums.entrySet().stream()
        .map(sum -> new Tuple2<>(sum.getKey(), sum.getValue()))
        .iterator();
  }

  /** Returns whether the group is new. */
  private static boolean add(
      Object group, PartialSum sum, Map<Object, PartialSum> sums, Rulebook rulebook) {
    PartialSum earlier = sums.putIfAbsent(group, sum);
    if (earlier != null) {
      earlier.add(sum, rulebook);
    }
    return earlier == null;
  }

  private static void packGroup(Object group, ParcelWriter out) {
    if (group instanceof Flight flight) {
      out.writeKey(flight.key());
      out.writeText(flight.rules());
      out.writeVarLong(flight.number(), true);
    } else {
      out.writeKey(group);
      out.writeText(null);
    }
  }

  private static Object unpackGroup(Parcel in) {
    Object key = in.readKey();
    String rules = in.readText();
    return rules == null ? key : new Flight(key, rules, in.readVarLong(true));
  }
}
