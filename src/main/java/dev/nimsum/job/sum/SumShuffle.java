package dev.nimsum.job.sum;

import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Buckets;
import dev.nimsum.job.shuffle.Inbox;
import dev.nimsum.job.shuffle.Iterators;
import dev.nimsum.job.shuffle.Outbox;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.job.sum.SumReader.Flight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Adds up the partial sums of each group, which is a key or a {@link Flight}. A task first adds up
 * those that it meets within a short while, so that a common key is shuffled seldom.
 */
final class SumShuffle<T> implements Outbox.Packer<T> {
  /** Finds the partial sums in one item of a task, and gives each with its group. */
  interface Finder<T> {
    void find(T item, BiConsumer<Object, PartialSum> sums);
  }

  private static final long MOST_BYTES_HELD = 8 << 20;
  private static final int SLOTS_A_BUCKET = 1 << 14;
  private static final int PASSED_FOR_EACH_TRIED = 50;

  private final Finder<T> finder;
  private final Outbox outbox;
  private final Buckets buckets;
  private final Rulebook rulebook;
  private final Wording wording;
  private final Map<Object, PartialSum> held = new HashMap<>();
  private long heldBytes;
  private long sumsAdded;

  /** Where nearly every key is new, adding up gains nothing, and is left out for so many sums. */
  private long sumsToPass;

  private SumShuffle(
      Finder<T> finder, Outbox outbox, Buckets buckets, Rulebook rulebook, Wording wording) {
    this.finder = finder;
    this.outbox = outbox;
    this.buckets = buckets;
    this.rulebook = rulebook;
    this.wording = wording;
  }

  /** The result has each group once. Faults travel as text, in the run's {@code wording}. */
  static <T> JavaPairRDD<Object, PartialSum> reduce(
      JavaRDD<T> items,
      Function0<Finder<T>> finders,
      Buckets buckets,
      Broadcast<Rulebook> rulebook,
      Wording wording) {
    return buckets
        .deliver(
            Outbox.send(
                items,
                0,
                outbox ->
                    new SumShuffle<>(finders.call(), outbox, buckets, rulebook.value(), wording)))
        .mapPartitionsToPair(
            parcels -> {
              Inbox inbox = new Inbox(parcels);
              return Iterators.flatMap(inbox, first -> addUp(first, inbox, rulebook.value()));
            });
  }

  @Override
  public void pack(T item) {
    finder.find(item, this::take);
  }

  private void take(Object group, PartialSum sum) {
    if (sumsToPass > 0) {
      sumsToPass--;
      send(group, sum);
      return;
    }
    sumsAdded++;
    if (add(group, sum, held, rulebook)) {
      heldBytes += sum.bytes() + (group instanceof String key ? key.length() : 0);
    }
    if (heldBytes > MOST_BYTES_HELD) {
      sumsToPass = held.size() > 0.8 * sumsAdded ? PASSED_FOR_EACH_TRIED * sumsAdded : 0;
      finish();
    }
  }

  @Override
  public void finish() {
    held.forEach(this::send);
    held.clear();
    heldBytes = 0;
    sumsAdded = 0;
  }

  private void send(Object group, PartialSum sum) {
    ParcelWriter out = outbox.to(buckets.ofKey(group));
    packGroup(group, out);
    sum.pack(out, wording);
  }

  private static Iterator<Tuple2<Object, PartialSum>> addUp(
      Parcel first, Inbox rest, Rulebook rulebook) {
    Map<Object, PartialSum> sums = new HashMap<>(SLOTS_A_BUCKET);
    List<Tuple2<Object, PartialSum>> groups = new ArrayList<>();
    for (Parcel in = first; in != null; in = rest.nextFor(first.bucket())) {
      while (in.hasMore()) {
        Object group = unpackGroup(in);
        PartialSum sum = PartialSum.unpack(in);
        if (add(group, sum, sums, rulebook)) {
          groups.add(new Tuple2<>(group, sum));
        }
      }
    }
    return groups.iterator();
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
      // No key is empty text, as that counts as missing.
      out.writeKey(group.equals(SumKeys.MISSING) ? "" : group);
      out.writeText(null);
    }
  }

  private static Object unpackGroup(Parcel in) {
    Object key = in.readKey();
    String rules = in.readText();
    if (rules != null) {
      return new Flight(key, rules, in.readVarLong(true));
    }
    return key.equals("") ? SumKeys.MISSING : key;
  }
}
