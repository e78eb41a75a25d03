package dev.nimsum.job.shuffle;

import com.esotericsoftware.kryo.io.Input;
import org.jspecify.annotations.Nullable;

/** Reads the records that a {@link ParcelWriter} has packed. */
public final class Parcel extends Input {
  private final @Nullable String[] recent = new String[ParcelWriter.RECENT_TEXTS];

  private final Address address;

  /** Kryo changes the bytes while it reads a string, so no other thread may read them. */
  public Parcel(Address address, byte[] bytes) {
    super(bytes);
    this.address = address;
  }

  public long bucket() {
    return address.bucket();
  }

  public int sender() {
    return address.sender();
  }

  public boolean hasMore() {
    return position < limit;
  }

  public Object readKey() {
    return readBoolean() ? (Object) readVarLong(true) : readString();
  }

  public @Nullable String readText() {
    int slot = readByte();
    if (slot >= ParcelWriter.NEW_TEXT) {
      slot -= ParcelWriter.NEW_TEXT;
      recent[slot] = readString();
    }
    return slot == ParcelWriter.NO_TEXT ? null : recent[slot];
  }
}
