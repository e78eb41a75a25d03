package dev.nimsum.job.shuffle;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The parcels of one partition: bucket by bucket, and within one in the order of their senders. */
public final class Inbox implements Iterator<Parcel> {
  private final Iterator<Tuple2<Address, byte[]>> parcels;
  private @Nullable Tuple2<Address, byte[]> pending;

  public Inbox(Iterator<Tuple2<Address, byte[]>> delivered) {
    parcels = delivered;
  }

  @Override
  public boolean hasNext() {
    return pending != null || parcels.hasNext();
  }

  /** The next parcel if it is for this bucket, else null. */
  public @Nullable Parcel nextFor(long bucket) {
    return hasNext() && peek()._1().bucket() == bucket ? next() : null;
  }

  @Override
  public Parcel next() {
    Parcel parcel = new Parcel(peek()._1(), peek()._2());
    pending = null;
    return parcel;
  }

  private Tuple2<Address, byte[]> peek() {
    if (pending == null) {
      pending = parcels.next();
    }
    return pending;
  }
}
