package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Reads a page of ids, and looks each up in the dictionary of its column chunk. */
public final class DictionaryDecoder implements ValueDecoder {
  /**
   * The content of a dictionary page.
   *
   * @param narrow the slots as bytes, if they are numbers that fit
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entries(long[] slots, byte @Nullable [] narrow, int longest) {
    public static final Entries NONE = new Entries(new long[0], null, 0);

    /** Bytes are stored in the heap of {@code leaf}, where they must stay. */
    public static Entries read(PrimitiveType type, PageCursor page, int count, Leaf leaf) {
      if (count < 0 || count > page.remaining() * 8L) {
        throw new ParquetDecodingException("a dictionary has an impossible size");
      }
      long[] slots = new long[count];
      ValueDecoder values = new PlainDecoder(type, page, leaf);
      values.read(slots, 0, count);
      if (!values.isExhausted()) {
        throw new ParquetDecodingException("a dictionary holds more values than it says");
      }
      if (leaf.holdsBytes()) {
        return new Entries(
            slots, null, Arrays.stream(slots).mapToInt(Leaf::length).max().orElse(0));
      }
      byte[] narrow = new byte[count];
      return new Entries(slots, Leaf.copyAsBytes(slots, count, narrow, 0) ? narrow : null, 0);
    }
  }

  private final RleBitPackedDecoder ids;
  private final Entries dictionary;

  DictionaryDecoder(PageCursor input, Entries dictionary) {
    ids = new RleBitPackedDecoder(input, input.readByte());
    this.dictionary = dictionary;
  }

  @Override
  public void read(long[] into, int from, int to) {
    ids.read(into, from, to);
    long[] slots = dictionary.slots;
    for (int i = from; i < to; i++) {
      into[i] = slots[(int) into[i]];
    }
  }

  @Override
  public boolean isNarrow() {
    return dictionary.narrow != null && ids.isNarrow();
  }

  @Override
  public void read(byte[] into, int from, int to) {
    ids.read(into, from, to);
    lookUp(Objects.requireNonNull(dictionary.narrow), into, from, to);
  }

  private static void lookUp(byte[] dictionary, byte[] ids, int from, int to) {
    for (int i = from; i < to; i++) {
      ids[i] = dictionary[ids[i] & 0xff];
    }
  }

  @Override
  public boolean isExhausted() {
    return ids.isExhausted();
  }

  @Override
  public int longestValue() {
    return dictionary.longest;
  }

  @Override
  public boolean isRegular(int entries) {
    return ids.isRegular(entries);
  }
}
