package dev.nimsum.job.shuffle;

/** Where a parcel goes, and its place among those that arrive there. */
record Address(int partition, int rank, int sender, int sequence) implements Comparable<Address> {
  @Override
  public int compareTo(Address other) {
    if (rank != other.rank) {
      return Integer.compare(rank, other.rank);
    }
    return sender != other.sender
        ? Integer.compare(sender, other.sender)
        : Integer.compare(sequence, other.sequence);
  }
}
