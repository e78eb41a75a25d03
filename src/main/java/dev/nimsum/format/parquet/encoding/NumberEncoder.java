package dev.nimsum.format.parquet.encoding;

import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.format.parquet.encoding.PageValues.Bounds;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.LongStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Writes integers, floats or booleans. Small integers go through the dictionary 0, 1, 2 and so on,
 * in which each is its own id, so that packing them takes no look-up.
 */
@SuppressWarnings("deprecation") // PLAIN_DICTIONARY is the name that every reader knows
final class NumberEncoder implements ValueEncoder {
  /** Wider deltas save little, and readers have disagreed on how they overflow. */
  private static final long WIDEST_INT64_RANGE = 1L << 48;

  private static final long WIDEST_INT32_RANGE = 1L << 30;
  private static final int LARGEST_DICTIONARY = 1 << 16;
  private static final int FULL_PAGE = 1 << 15;

  private final PrimitiveTypeName type;
  private final boolean unsigned;
  private final Encodings encodings;
  private final PageCompressor compressor;
  private long valuesInChunk;
  private int dictionarySize;

  /** Readers expect no page of dictionary ids after a plain page. */
  private boolean leftDictionary;

  NumberEncoder(PrimitiveType column, Encodings encodings, PageCompressor compressor) {
    type = column.getPrimitiveTypeName();
    unsigned =
        column.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
            && !integer.isSigned();
    this.encodings = encodings;
    this.compressor = compressor;
  }

  @Override
  public Body write(PageValues numbers, PageBuffer page, Statistics<?> statistics)
      throws IOException {
    int count = numbers.size();
    if (count == 0 || (type != PrimitiveTypeName.INT64 && type != PrimitiveTypeName.INT32)) {
      boundEach(numbers.wide(), count, statistics);
      return plain(numbers.wide(), count, page);
    }
    Bounds bounds = numbers.bounds();
    if (unsigned && bounds.least() < 0) {
      boundEach(numbers.wide(), count, statistics);
    } else {
      boundEach(new long[] {bounds.least(), bounds.largest()}, 2, statistics);
    }
    valuesInChunk += count;
    if (encodings == Encodings.COMPACT && suitsDeltas(bounds)) {
      DeltaBinaryPackedEncoder.write(numbers.wide(), count, page);
      return compressor.finish(page, Encoding.DELTA_BINARY_PACKED);
    }
    if (!leftDictionary && suitsDictionary(bounds)) {
      dictionarySize = Math.max(dictionarySize, (int) bounds.largest() + 1);
      numbers.writeIds(dictionarySize, page);
      return compressor.finish(page, Encoding.PLAIN_DICTIONARY);
    }
    long[] values = numbers.wide();
    int varying =
        type == PrimitiveTypeName.INT64 && compressor.codec == CompressionCodecName.SNAPPY
            ? SnappyEncoder.varyingBytes(values, count, bounds.least(), bounds.largest())
            : 0;
    leftDictionary = true;
    return varying == 0
        ? plain(values, count, page)
        : compressor.finishAsSnappy(page, values, count, varying);
  }

  private boolean suitsDeltas(Bounds bounds) {
    long range = bounds.largest() - bounds.least();
    return range >= 0
        && range < (type == PrimitiveTypeName.INT64 ? WIDEST_INT64_RANGE : WIDEST_INT32_RANGE);
  }

  /** An entry costs about what two values save. After a full page, many more are likely. */
  private boolean suitsDictionary(Bounds bounds) {
    long most = valuesInChunk < FULL_PAGE ? valuesInChunk / 2 : LARGEST_DICTIONARY;
    return bounds.least() >= 0 && bounds.largest() < most;
  }

  private Body plain(long[] values, int count, PageBuffer page) throws IOException {
    leftDictionary = true;
    writePlain(values, count, page);
    return compressor.finish(page, Encoding.PLAIN);
  }

  @Override
  public @Nullable DictionaryPage endChunk() throws IOException {
    int size = dictionarySize;
    dictionarySize = 0;
    valuesInChunk = 0;
    leftDictionary = false;
    if (size == 0) {
      return null;
    }
    PageBuffer page = compressor.emptyPage();
    writePlain(LongStream.range(0, size).toArray(), size, page);
    return compressor.finishDictionary(page, size);
  }

  private void boundEach(long[] values, int count, Statistics<?> statistics) {
    for (int i = 0; i < count; i++) {
      switch (type) {
        case INT32 -> statistics.updateStats((int) values[i]);
        case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) values[i]));
        case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(values[i]));
        case BOOLEAN -> statistics.updateStats(values[i] != 0);
        default -> statistics.updateStats(values[i]);
      }
    }
  }

  private void writePlain(long[] values, int count, PageBuffer page) {
    switch (type) {
      case BOOLEAN -> BitPacking.pack(values, 0, count, 0, 1, page);
      case INT32, FLOAT -> {
        for (int i = 0; i < count; i++) {
          page.addInt((int) values[i]);
        }
      }
      default -> {
        int length = Math.multiplyExact(count, Long.BYTES);
        ByteBuffer room = ByteBuffer.wrap(page.reserve(length), page.size, length);
        room.order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values, 0, count);
        page.size += length;
      }
    }
  }
}
