package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Byte strings in Parquet's plain encoding, with their bounds. */
final class PlainByteArrays {
  final PageBuffer bytes = new PageBuffer();
  private final PrimitiveType type;
  private final boolean hasLengths;
  private final boolean isText;
  private Statistics<?> bounds;
  private long leastPrefix = Long.MAX_VALUE;
  private long largestPrefix = Long.MIN_VALUE;

  PlainByteArrays(PrimitiveType type) {
    this.type = type;
    hasLengths = type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    isText = LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation());
    bounds = Statistics.createStats(type);
  }

  /** Adds a value, and returns where its bytes now lie. */
  int add(byte[] source, int from, int length) {
    if (hasLengths) {
      bytes.addInt(length);
    }
    int at = bytes.size;
    bytes.add(source, from, length);
    // The first eight bytes of most texts show that they lie between the bounds so far.
    long prefix = prefix(source, from, length, at);
    if (!isText || prefix <= leastPrefix || prefix >= largestPrefix) {
      bounds.updateStats(Binary.fromReusedByteArray(source, from, length));
      leastPrefix = Math.min(leastPrefix, prefix);
      largestPrefix = Math.max(largestPrefix, prefix);
    }
    return at;
  }

  /** A signed number that orders as the first eight bytes do. */
  private long prefix(byte[] source, int from, int length, int copy) {
    long word =
        source.length - from >= Long.BYTES
            ? LittleEndian.getLong(source, from)
            : LittleEndian.getLong(bytes.array, copy);
    long mask = length >= Long.BYTES ? -1 : (1L << (8 * length)) - 1;
    return Long.reverseBytes(word & mask) ^ Long.MIN_VALUE;
  }

  Statistics<?> bounds() {
    return bounds;
  }

  /** Moves the values and their bounds to a page. */
  void drainTo(PageBuffer page, Statistics<?> statistics) {
    page.add(bytes.array, 0, bytes.size);
    statistics.mergeStatistics(bounds);
    bytes.size = 0;
    bounds = Statistics.createStats(type);
    leastPrefix = Long.MAX_VALUE;
    largestPrefix = Long.MIN_VALUE;
  }
}
