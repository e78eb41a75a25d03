package dev.nimsum.job.shuffle;

import java.io.Serializable;

/**
 * Deals records to buckets, and those to partitions in turn. A partition has many buckets, so that
 * one fits in memory, and mostly in the processor's cache. One that does not fit is cut into parts.
 */
interface Routing extends Serializable {
  int PART_BITS = 4;
  int PARTS = 1 << PART_BITS;

  int partitions();

  /** The buckets of all partitions are numbered densely. */
  int bucket(Records records, int record);

  /** A partition reads its buckets by their ranks. */
  default int rank(int bucket) {
    return bucket;
  }

  /** Where a record goes when its bucket has been cut so many times, at least once. */
  int part(Records records, int record, int cuts);

  /** Each bit of the result depends on every bit given. */
  static long mix(long bits) {
    long once = (bits ^ (bits >>> 32)) * 0x9e3779b97f4a7c15L;
    long twice = (once ^ (once >>> 29)) * 0xbf58476d1ce4e5b9L;
    return twice ^ (twice >>> 32);
  }

  /** Brings the records of one key together. */
  record ByKey(int partitions, int buckets) implements Routing {
    private static final int FEWEST = 512;
    private static final int USUAL_IN_A_PARTITION = 64;

    /** More would make the parcels too small, and cutting buckets costs less than that. */
    private static final int MOST = 4096;

    static ByKey over(int partitions) {
      long wanted = Math.max(FEWEST, Math.min(MOST, (long) USUAL_IN_A_PARTITION * partitions));
      return new ByKey(partitions, (int) ((wanted + partitions - 1) / partitions * partitions));
    }

    @Override
    public int bucket(Records records, int record) {
      return (int) (((mix(records.key(record)) >>> Integer.SIZE) * buckets) >>> Integer.SIZE);
    }

    @Override
    public int part(Records records, int record, int cuts) {
      return (int) mix(mix(records.key(record)) + cuts) & (PARTS - 1);
    }
  }

  /** Takes records to the task of their place. A bucket is a stretch of its rows. */
  record ByPlace(int partitions, int stretchBits) implements Routing {
    /** Short stretches fit in the processor's cache, and long ones in memory. */
    private static final int FEWEST_BITS = 14;

    private static final int MOST_BITS = 18;

    /** That of the bucket for {@link Places#NO_ROW}. */
    static final int LAST_RANK = Integer.MAX_VALUE;

    /** More tasks have longer stretches, lest the parcels be too small. */
    static ByPlace over(int tasks) {
      int bits = 10 + Integer.SIZE - Integer.numberOfLeadingZeros(tasks);
      return new ByPlace(tasks, Math.max(FEWEST_BITS, Math.min(MOST_BITS, bits)));
    }

    /** A stretch has two to this power of rows. */
    int bitsAfter(int cuts) {
      return Math.max(0, stretchBits - cuts * PART_BITS);
    }

    @Override
    public int bucket(Records records, int record) {
      long place = records.place(record);
      long stretch = Places.row(place + 1) == 0 ? 0 : (Places.row(place) >>> stretchBits) + 1;
      return Math.toIntExact(stretch * partitions + Places.task(place));
    }

    @Override
    public int rank(int bucket) {
      return bucket < partitions ? LAST_RANK : bucket;
    }

    @Override
    public int part(Records records, int record, int cuts) {
      return (int) (records.place(record) >>> bitsAfter(cuts)) & (PARTS - 1);
    }
  }
}
