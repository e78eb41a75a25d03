package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.Encodings;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Writes the values of one column, page after page and chunk after chunk. */
public interface ValueEncoder {
  /** A finished page. Its bytes are good until its compressor is released. */
  record Body(BytesInput bytes, int unpackedSize, Encoding encoding) {}

  /** A categorical column comes with the {@code categories} that its dictionary must hold. */
  static ValueEncoder of(
      PrimitiveType type,
      @Nullable List<String> categories,
      Encodings encodings,
      PageCompressor compressor) {
    if (categories != null) {
      return new CategoryEncoder(type, categories, compressor);
    }
    return Leaf.holdsBytes(type.getPrimitiveTypeName())
        ? new ByteArrayEncoder(type, compressor)
        : new NumberEncoder(type, encodings, compressor);
  }

  /** Adds so many slots that wait in the page's room, as numbers or as ids of their bytes. */
  default void take(byte[] heap, PageValues values, int count) {
    values.add(count);
  }

  /** Completes a page that holds its levels, and adds the values' bounds to the statistics. */
  Body write(PageValues values, PageBuffer page, Statistics<?> statistics) throws IOException;

  default long bufferedBytes() {
    return 0;
  }

  /** The dictionary that the chunk's pages refer to, if any do. */
  @Nullable DictionaryPage endChunk() throws IOException;
}
