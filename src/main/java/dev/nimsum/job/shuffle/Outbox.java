package dev.nimsum.job.shuffle;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Packs records into their buckets as they come, and then gives them out as parcels. Memory is slow
 * beside the processor's cache, so a record is written there just once, and in a few bytes.
 */
final class Outbox {
  /** Spark weighs what it holds only now and then, which is safe if each thing is small. */
  private static final int MOST_PARCEL_RECORDS = 4096;

  private static final int MOST_PARCEL_TEXT = 256 << 10;

  /** So few bytes of text go into every parcel, which spares finding those that it needs. */
  private static final int LITTLE_TEXT = 512;

  /** What a record counts as at the least, since a later one may widen all. */
  private static final int LEAST_RECORD_BYTES = 12;

  private static final byte[] NO_BYTES = {};

  /** Says where a record goes. */
  interface Sorter {
    int bucket(Records records, int record);
  }

  private final Sorter sorter;

  /** It has only the texts of the records. */
  private final Records held = new Records();

  private final Records chosen = new Records();
  private @Nullable Packing packing;

  /** By bucket, its records and their number. */
  private byte[][] packed = {};

  private int[] counts = {};
  private long records;

  /** The bucket that is being given out, and how many of its records have been. */
  private int bucket;

  private int given;

  Outbox(Sorter sorter) {
    this.sorter = sorter;
  }

  boolean isEmpty() {
    return records == 0;
  }

  /** The buckets grow by doubling, so they may take up to twice the room. */
  boolean isFull(long room) {
    return packing != null
        && records * Math.max(LEAST_RECORD_BYTES, packing.stride()) + held.bytes() > room;
  }

  /** Must not be called while only some of the parcels have been taken. It spoils the records. */
  void addAll(Records more) {
    if (more.size() == 0) {
      return;
    }
    held.takeTexts(more);
    Packing narrower = packing == null ? Packing.startingWith(more) : packing;
    packing = narrower.widened(more, held.keyTexts().size() - 1, held.notes().size() - 1);
    if (packing != narrower) {
      repack(narrower, packing);
    }
    deal(more, packing);
    records += more.size();
  }

  private void deal(Records more, Packing way) {
    int stride = way.stride();
    for (int record = 0; record < more.size(); record++) {
      int to = sorter.bucket(more, record);
      if (to >= counts.length || (counts[to] + 1) * stride + Long.BYTES > packed[to].length) {
        grow(to, stride);
      }
      way.write(more.words(), record, packed[to], counts[to]++ * stride);
    }
  }

  private void grow(int to, int stride) {
    int buckets = counts.length;
    if (to >= buckets) {
      counts = Arrays.copyOf(counts, 2 * to + 1);
      packed = Arrays.copyOf(packed, counts.length);
      Arrays.fill(packed, buckets, counts.length, NO_BYTES);
    }
    packed[to] = Arrays.copyOf(packed[to], (2 * counts[to] + 4) * stride + Long.BYTES);
  }

  private void repack(Packing old, Packing wider) {
    long[] words = new long[Records.WORDS];
    for (int each = 0; each < counts.length; each++) {
      byte[] bytes =
          counts[each] == 0 ? NO_BYTES : new byte[counts[each] * wider.stride() + Long.BYTES];
      for (int record = 0; record < counts[each]; record++) {
        old.read(packed[each], record * old.stride(), words, 0, 1);
        wider.write(words, 0, bytes, record * wider.stride());
      }
      packed[each] = bytes;
    }
  }

  /** That of the next parcel, of which there is one unless this {@link #isEmpty}. */
  int bucket() {
    while (given == counts[bucket]) {
      counts[bucket] = 0;
      packed[bucket++] = NO_BYTES;
      given = 0;
    }
    return bucket;
  }

  byte[] nextParcel() {
    Packing way = Objects.requireNonNull(packing);
    byte[] bytes = packed[bucket()];
    int count = Math.min(counts[bucket] - given, MOST_PARCEL_RECORDS);
    byte[] parcel;
    if (held.keyTexts().packedBytes() + held.notes().packedBytes() <= LITTLE_TEXT) {
      parcel = Parcel.of(way, bytes, given, count, held);
    } else {
      chosen.clear();
      chosen.unpack(way, bytes, given * way.stride(), count);
      chosen.fetchTexts(held, MOST_PARCEL_TEXT);
      count = chosen.size();
      parcel = Parcel.of(chosen);
    }
    given += count;
    records -= count;
    if (isEmpty()) {
      clear();
    }
    return parcel;
  }

  private void clear() {
    counts[bucket] = 0;
    packed[bucket] = NO_BYTES;
    bucket = 0;
    given = 0;
    packing = null;
    held.clear();
  }
}
