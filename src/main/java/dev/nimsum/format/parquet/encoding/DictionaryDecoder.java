package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;

/** Reads a page of ids, and looks each up in the dictionary of its column chunk. */
public final class DictionaryDecoder implements ValueDecoder {
  /** The content of a dictionary page. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entries(long[] slots, int longest) {
    public static final Entries NONE = new Entries(new long[0], 0);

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
      return new Entries(
          slots,
          leaf.holdsBytes() ? Arrays.stream(slots).mapToInt(Leaf::length).max().orElse(0) : 0);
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
