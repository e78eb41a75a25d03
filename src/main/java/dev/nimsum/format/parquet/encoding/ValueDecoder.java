package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads the values of one page, a stretch at a time, as the slots of a {@link Leaf}. */
public interface ValueDecoder {
  void read(long[] into, int from, int to);

  /** Whether all values are numbers from 0 to 255, and can be read as such. */
  default boolean isNarrow() {
    return false;
  }

  /** If it is narrow. It overwrites up to {@link PageBuffer#SLACK} bytes after them. */
  default void read(byte[] into, int from, int to) {
    throw new UnsupportedOperationException();
  }

  /** Whether nothing but padding is left of the page. */
  boolean isExhausted();

  /** The most bytes in one value, if values can expand to more than the page that holds them. */
  default int longestValue() {
    return 0;
  }

  /** Whether strict readers, too, take what was read so far from a page of so many entries. */
  default boolean isRegular(int entries) {
    return true;
  }

  /** Bytes are stored in the heap of {@code leaf}. */
  @SuppressWarnings("deprecation") // PLAIN_DICTIONARY is what version 1 writers use
  static ValueDecoder of(
      Encoding encoding,
      PrimitiveType type,
      PageCursor input,
      DictionaryDecoder.Entries dictionary,
      Leaf leaf) {
    if (!suits(encoding, type.getPrimitiveTypeName())) {
      throw new ParquetDecodingException(
          "a page of " + type.getPrimitiveTypeName() + " is encoded as " + encoding);
    }
    int width = PlainDecoder.width(type);
    return switch (encoding) {
      case PLAIN -> new PlainDecoder(type, input, leaf);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> new DictionaryDecoder(input, dictionary);
      case RLE -> new RleBitPackedDecoder(input.section(input.readInt()), 1);
      case DELTA_BINARY_PACKED ->
          new DeltaBinaryPackedDecoder(
              input, type.getPrimitiveTypeName() == PrimitiveTypeName.INT32);
      case BYTE_STREAM_SPLIT -> new PlainDecoder(type, joinStreams(input, width), leaf);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaByteArrayDecoder(input, false, width, leaf);
      case DELTA_BYTE_ARRAY -> new DeltaByteArrayDecoder(input, true, width, leaf);
      default -> throw new UnsupportedFeature("values encoded as " + encoding);
    };
  }

  private static boolean suits(Encoding encoding, PrimitiveTypeName type) {
    return switch (encoding) {
      case RLE -> type == PrimitiveTypeName.BOOLEAN;
      case DELTA_BINARY_PACKED ->
          type == PrimitiveTypeName.INT32 || type == PrimitiveTypeName.INT64;
      case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
          type == PrimitiveTypeName.BINARY || type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
      default -> true;
    };
  }

  /** Puts the bytes of each value side by side again, as the plain encoding has them. */
  private static PageCursor joinStreams(PageCursor input, int width) {
    if (width == 0 || input.remaining() % width != 0) {
      throw new ParquetDecodingException("a page's byte streams differ in length");
    }
    int count = input.remaining() / width;
    byte[] joined = new byte[count * width + PageBuffer.SLACK];
    for (int stream = 0; stream < width; stream++) {
      int at = input.take(count);
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = input.bytes[at + i];
      }
    }
    return new PageCursor(joined, 0, count * width);
  }
}
