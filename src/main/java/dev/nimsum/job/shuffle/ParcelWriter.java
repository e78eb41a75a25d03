package dev.nimsum.job.shuffle;

import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** Packs records one after another, for a {@link Parcel} to read. */
public final class ParcelWriter extends Output {
  static final int RECENT_TEXTS = 64;
  static final int NEW_TEXT = RECENT_TEXTS;
  static final int NO_TEXT = -1;

  private final @Nullable String[] recent = new String[RECENT_TEXTS];

  public ParcelWriter() {
    super(256, -1);
  }

  /** Writes a {@code Long} or a {@code String}. */
  public void writeKey(Object key) {
    writeBoolean(key instanceof Long);
    if (key instanceof Long number) {
      writeVarLong(number, true);
    } else {
      writeString((String) key);
    }
  }

  /** Writes a text that may well come again, and then takes one byte. */
  public void writeText(@Nullable String text) {
    int slot = text == null ? NO_TEXT : text.hashCode() & (RECENT_TEXTS - 1);
    if (text == null || text.equals(recent[slot])) {
      writeByte(slot);
    } else {
      recent[slot] = text;
      writeByte(NEW_TEXT + slot);
      writeString(text);
    }
  }
}
