package dev.nimsum.job.shuffle;

import dev.nimsum.batch.Leaf;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;

/**
 * Spreads keys over buckets, and those over partitions in turn. A partition has many buckets, so
 * that the keys of one fit in memory, and mostly in the processor's cache.
 */
public final class Buckets extends Partitioner {
  private static final int FEWEST = 512;
  private static final int FEWEST_A_PARTITION = 64;

  private final int partitions;
  private final long count;

  public Buckets(int partitions) {
    this.partitions = partitions;
    count = Math.max(FEWEST, (long) FEWEST_A_PARTITION * partitions);
  }

  /** The key's hash code must be the same in every JVM. */
  public long ofKey(Object key) {
    long bits = key instanceof Long number ? number : key.hashCode();
    return (Integer.toUnsignedLong(Leaf.hash(bits, Integer.SIZE)) * count) >>> Integer.SIZE;
  }

  /** The bucket with this number among those of one partition. */
  public long in(int partition, long number) {
    return number * partitions + partition;
  }

  @Override
  public int getPartition(Object address) {
    return (int) (((Address) address).bucket() % partitions);
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  /** Shuffles parcels, so that each partition can read its own with an {@link Inbox}. */
  public JavaPairRDD<Address, byte[]> deliver(JavaPairRDD<Address, byte[]> parcels) {
    return parcels.repartitionAndSortWithinPartitions(this);
  }
}
