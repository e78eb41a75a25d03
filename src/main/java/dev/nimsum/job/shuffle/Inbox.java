package dev.nimsum.job.shuffle;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The records that have come to one task, bucket by bucket. Those that the task has no room for it
 * can {@linkplain #setAside set aside}. They wait on its disk, cut into parts, and each part is one
 * of the next buckets.
 */
public final class Inbox {
  private final Iterator<Tuple2<Address, byte[]>> delivered;
  private final Routing routing;
  private final long room;
  private final Records records = new Records();
  private final Deque<Spill.Part> parts = new ArrayDeque<>();
  private @Nullable Tuple2<Address, byte[]> pending;
  private int rank;

  /** What is being read in place of the delivered parcels. */
  private Spill.@Nullable Part part;

  private @Nullable Spill spill;
  private Spill.@Nullable Files files;

  Inbox(Iterator<Tuple2<Address, byte[]>> delivered, Routing routing, long room) {
    this.delivered = delivered;
    this.routing = routing;
    this.room = room;
    pending = delivered.hasNext() ? delivered.next() : null;
  }

  /** As {@link Exchange#room}. */
  public long room() {
    return room;
  }

  /** Goes on once a bucket has been read to its end; false if there is no other. */
  public boolean nextBucket() {
    if (spill != null) {
      spill.finish(parts);
      spill = null;
    }
    part = parts.poll();
    if (part == null && pending != null) {
      rank = pending._1().rank();
    }
    return part != null || pending != null;
  }

  int rank() {
    return rank;
  }

  /** How often a delivered bucket was cut to give this one. */
  int cuts() {
    return part == null ? 0 : part.cuts;
  }

  /** More records of this bucket, at least one; or null at its end. */
  public @Nullable Records next() {
    byte[] parcel = part != null ? part.next() : nextDelivered();
    if (parcel == null) {
      return null;
    }
    Parcel.open(parcel, records);
    return records;
  }

  private byte @Nullable [] nextDelivered() {
    if (pending == null || pending._1().rank() != rank) {
      return null;
    }
    byte[] parcel = pending._2();
    pending = delivered.hasNext() ? delivered.next() : null;
    return parcel;
  }

  /** The records of a key, or of a place, come again in the order in which they were set aside. */
  public void setAside(Records source, int record) {
    if (spill == null) {
      files = files == null ? new Spill.Files() : files;
      spill = new Spill(routing, cuts() + 1, room / 4, files);
    }
    spill.add(source, record);
  }

  /** Whether any record of this bucket has been. */
  boolean hasSetAside() {
    return spill != null;
  }
}
