package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads values that stand one after the other. */
final class PlainDecoder implements ValueDecoder {
  /** The zeros that fastparquet puts behind every page's values. */
  private static final int PADDING = 8;

  private final PrimitiveTypeName type;
  private final int width;
  private final PageCursor input;
  private final Leaf leaf;

  /** The bits that are left of the last byte of booleans. */
  private int spareBits;

  PlainDecoder(PrimitiveType type, PageCursor input, Leaf leaf) {
    this.type = type.getPrimitiveTypeName();
    this.input = input;
    this.leaf = leaf;
    width = width(type);
  }

  /** The bytes that each value takes, or 0 if that is not a fixed whole number. */
  static int width(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> 12;
      case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
      case BINARY, BOOLEAN -> 0;
    };
  }

  @Override
  public void read(long[] into, int from, int to) {
    int count = to - from;
    switch (type) {
      case INT64, DOUBLE ->
          ByteBuffer.wrap(input.bytes, input.take((long) count * width), count * width)
              .order(ByteOrder.LITTLE_ENDIAN)
              .asLongBuffer()
              .get(into, from, count);
      case INT32, FLOAT -> {
        int at = input.take((long) count * width);
        for (int i = 0; i < count; i++) {
          into[from + i] = LittleEndian.getInt(input.bytes, at + i * Integer.BYTES);
        }
      }
      case BOOLEAN -> {
        long firstBit = input.take((count - spareBits + 7) / 8) * 8L - spareBits;
        BitPacking.unpack(input.bytes, firstBit, 1, into, from, to);
        spareBits = (spareBits - count) & 7;
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
        for (int i = from; i < to; i++) {
          int length = width > 0 ? width : input.readInt();
          into[i] = leaf.store(input.bytes, input.take(length), length);
        }
      }
    }
  }

  @Override
  public boolean isExhausted() {
    int left = input.remaining();
    return (left == 0 || left == PADDING || type == PrimitiveTypeName.BOOLEAN)
        && input.hasOnlyZerosLeft();
  }
}
