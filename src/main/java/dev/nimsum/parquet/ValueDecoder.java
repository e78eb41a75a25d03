package dev.nimsum.parquet;

import dev.nimsum.batch.Leaf;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads the values of one page, a stretch at a time, as the slots of a {@link Leaf}. */
@FunctionalInterface
interface ValueDecoder {
  void read(long[] into, int from, int to);

  /** Bytes are stored in the heap of {@code leaf}. */
  @SuppressWarnings("deprecation") // PLAIN_DICTIONARY is what version 1 writers use
  static ValueDecoder of(
      Encoding encoding, ColumnDescriptor column, Cursor input, long[] dictionary, Leaf leaf) {
    PrimitiveType type = column.getPrimitiveType();
    if (!suits(encoding, type.getPrimitiveTypeName())) {
      throw new ParquetDecodingException(
          "a page of " + type.getPrimitiveTypeName() + " is encoded as " + encoding);
    }
    return switch (encoding) {
      case PLAIN -> plain(type, input, leaf);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> lookUp(input, dictionary);
      case RLE -> new HybridDecoder(input.section(input.readInt()), 1)::read;
      case DELTA_BINARY_PACKED ->
          new DeltaDecoder(input, type.getPrimitiveTypeName() == PrimitiveTypeName.INT32);
      case BYTE_STREAM_SPLIT -> plain(type, joinStreams(input, width(type)), leaf);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaBytesDecoder(input, false, width(type), leaf);
      case DELTA_BYTE_ARRAY -> new DeltaBytesDecoder(input, true, width(type), leaf);
      default -> throw new ParquetDecodingException("its values are " + encoding);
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

  static ValueDecoder plain(PrimitiveType type, Cursor input, Leaf leaf) {
    return switch (type.getPrimitiveTypeName()) {
      case INT64, DOUBLE -> plainLongs(input);
      case INT32, FLOAT ->
          (into, from, to) -> {
            int at = input.take((long) (to - from) * Integer.BYTES);
            for (int i = 0; i < to - from; i++) {
              into[from + i] = Bytes.getInt(input.bytes, at + i * Integer.BYTES);
            }
          };
      case BOOLEAN -> plainBooleans(input);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
        int width = width(type);
        yield (into, from, to) -> {
          for (int i = from; i < to; i++) {
            int length = width > 0 ? width : input.readInt();
            into[i] = leaf.store(input.bytes, input.take(length), length);
          }
        };
      }
    };
  }

  private static ValueDecoder plainLongs(Cursor input) {
    LongBuffer longs = rest(input).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    return (into, from, to) -> longs.get(into, from, to - from);
  }

  private static ValueDecoder plainBooleans(Cursor input) {
    // The bits are counted by a cursor of their own, which checks for the end.
    Cursor bits = new Cursor(input.bytes, 0, Math.multiplyExact(input.remaining(), 8));
    long first = input.take(0) * 8L;
    return (into, from, to) ->
        BitPacking.unpack(input.bytes, first + bits.take(to - from), 1, into, from, to);
  }

  private static ValueDecoder lookUp(Cursor input, long[] dictionary) {
    HybridDecoder ids = new HybridDecoder(input, input.readByte());
    return (into, from, to) -> {
      ids.read(into, from, to);
      for (int i = from; i < to; i++) {
        into[i] = dictionary[(int) into[i]];
      }
    };
  }

  /** Puts the bytes of each value side by side again, as the plain encoding has them. */
  private static Cursor joinStreams(Cursor input, int width) {
    if (width == 0 || input.remaining() % width != 0) {
      throw new ParquetDecodingException("a page's byte streams differ in length");
    }
    int count = input.remaining() / width;
    byte[] joined = new byte[count * width + Bytes.SLACK];
    for (int stream = 0; stream < width; stream++) {
      int at = input.take(count);
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = input.bytes[at + i];
      }
    }
    return new Cursor(joined, 0, count * width);
  }

  private static ByteBuffer rest(Cursor input) {
    int length = input.remaining();
    return ByteBuffer.wrap(input.bytes, input.take(length), length).slice();
  }

  /** The bytes that each value takes, or 0 if that is not a fixed whole number. */
  private static int width(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
      case BINARY, BOOLEAN -> 0;
    };
  }
}
