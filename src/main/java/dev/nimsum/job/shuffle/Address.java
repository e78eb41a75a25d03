package dev.nimsum.job.shuffle;

import java.io.Serializable;
import java.util.Comparator;

/** Where a parcel goes, and its place among those that arrive there. */
public record Address(long bucket, int sender, int sequence)
    implements Comparable<Address>, Serializable {
  private static final Comparator<Address> ORDER =
      Comparator.comparingLong(Address::bucket)
          .thenComparingInt(Address::sender)
          .thenComparingInt(Address::sequence);

  @Override
  public int compareTo(Address other) {
    return ORDER.compare(this, other);
  }
}
