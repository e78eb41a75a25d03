package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a categorical column. pandas takes its categories and their order from the dictionary, and
 * fastparquet reads all chunks with one, so every chunk gets all the input's categories. From a
 * value that is none of them on, the chunk is plain, which tells fastparquet to read it as text.
 */
@SuppressWarnings("deprecation") // PLAIN_DICTIONARY is the name that every reader knows
final class CategoryEncoder implements ValueEncoder {
  private final PageCompressor compressor;
  private final ByteArrayDictionary categories;
  private @Nullable PlainByteArrays plain;

  CategoryEncoder(PrimitiveType type, List<String> names, PageCompressor compressor) {
    this.compressor = compressor;
    categories = new ByteArrayDictionary(type);
    for (String name : names) {
      categories.id(name.getBytes(StandardCharsets.ISO_8859_1), 0, name.length());
    }
  }

  @Override
  public void take(byte[] heap, PageValues values, int count) {
    long[] slots = values.widen(count);
    values.add(count);
    for (int i = values.size() - count; i < values.size(); i++) {
      int offset = Leaf.offset(slots[i]);
      int length = Leaf.length(slots[i]);
      if (plain == null) {
        slots[i] = categories.knownId(heap, offset, length);
        if (slots[i] >= 0) {
          continue;
        }
        plain = categories.spellOut(slots, i);
      }
      plain.add(heap, offset, length);
    }
  }

  @Override
  public Body write(PageValues values, PageBuffer page, Statistics<?> statistics)
      throws IOException {
    if (plain != null) {
      plain.drainTo(page, statistics);
      return compressor.finish(page, Encoding.PLAIN);
    }
    BitSet used = new BitSet();
    long[] ids = values.wide();
    for (int i = 0; i < values.size(); i++) {
      used.set((int) ids[i]);
    }
    long[] distinct = used.stream().asLongStream().toArray();
    statistics.mergeStatistics(categories.spellOut(distinct, distinct.length).bounds());
    values.writeIds(categories.size(), page);
    return compressor.finish(page, Encoding.PLAIN_DICTIONARY);
  }

  @Override
  public long bufferedBytes() {
    return plain == null ? 0 : plain.bytes.size;
  }

  @Override
  public DictionaryPage endChunk() throws IOException {
    plain = null;
    return compressor.finishDictionary(categories.values.bytes, categories.size());
  }
}
