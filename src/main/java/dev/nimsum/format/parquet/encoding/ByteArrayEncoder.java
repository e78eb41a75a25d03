package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Writes a column of text or other bytes: through a dictionary while its values repeat, and plain
 * for the rest of the file once they do not.
 */
@SuppressWarnings("deprecation") // PLAIN_DICTIONARY is the name that every reader knows
final class ByteArrayEncoder implements ValueEncoder {
  private static final int DICTIONARY_BYTES = 1 << 19;
  private static final int RECENT_BITS = 6;

  private final PrimitiveType type;
  private final PageCompressor compressor;
  private final long[] recentReferences = new long[1 << RECENT_BITS];
  private final int[] recentIds = new int[1 << RECENT_BITS];
  private ByteArrayDictionary dictionary;
  private boolean dictionaryWritten;
  private @Nullable PlainByteArrays plain;

  ByteArrayEncoder(PrimitiveType type, PageCompressor compressor) {
    this.compressor = compressor;
    this.type = type;
    dictionary = new ByteArrayDictionary(type);
  }

  @Override
  public void take(byte[] heap, PageValues values, int count) {
    long[] slots = values.room(count);
    int from = values.next();
    if (plain == null) {
      replaceByIds(heap, slots, from, from + count);
    } else {
      for (int i = from; i < from + count; i++) {
        plain.add(heap, Leaf.offset(slots[i]), Leaf.length(slots[i]));
      }
    }
    values.add(count);
    dropDictionaryIfOver(Math.max(values.size() / 8 * 7, 1024), values);
  }

  private void replaceByIds(byte[] heap, long[] slots, int from, int to) {
    // Values that came from a dictionary share their references, and need no hashing.
    Arrays.fill(recentReferences, -1);
    for (int i = from; i < to; i++) {
      long reference = slots[i];
      int recent = Leaf.hash(reference, RECENT_BITS);
      if (recentReferences[recent] != reference) {
        recentReferences[recent] = reference;
        recentIds[recent] = dictionary.id(heap, Leaf.offset(reference), Leaf.length(reference));
      }
      slots[i] = recentIds[recent];
    }
  }

  /** Until a page refers to it, a dictionary of values that do not repeat can be undone. */
  private void dropDictionaryIfOver(int distinct, PageValues ids) {
    if (plain == null && !dictionaryWritten && dictionary.size() > distinct) {
      plain = dictionary.spellOut(ids.wide(), ids.size());
      dictionary = new ByteArrayDictionary(type);
    }
  }

  @Override
  public Body write(PageValues ids, PageBuffer page, Statistics<?> statistics) throws IOException {
    return compressor.finish(page, encode(ids, page, statistics));
  }

  private Encoding encode(PageValues ids, PageBuffer page, Statistics<?> statistics) {
    if (ids.size() == 0) {
      return Encoding.PLAIN;
    }
    dropDictionaryIfOver(Math.max(ids.size() / 2, 64), ids);
    if (plain != null) {
      plain.drainTo(page, statistics);
      return Encoding.PLAIN;
    }
    ids.writeIds(dictionary.size(), page);
    // The whole dictionary's bounds hold for each of its pages, and are exact for the chunk.
    statistics.mergeStatistics(dictionary.values.bounds());
    dictionaryWritten = true;
    if (dictionary.values.bytes.size > DICTIONARY_BYTES) {
      plain = new PlainByteArrays(type);
    }
    return Encoding.PLAIN_DICTIONARY;
  }

  @Override
  public long bufferedBytes() {
    return plain == null ? dictionary.values.bytes.size : plain.bytes.size;
  }

  @Override
  public @Nullable DictionaryPage endChunk() throws IOException {
    if (plain != null) {
      plain = new PlainByteArrays(type); // The old one keeps the room of its largest page.
    }
    if (!dictionaryWritten) {
      return null;
    }
    ByteArrayDictionary full = dictionary;
    dictionary = new ByteArrayDictionary(type);
    dictionaryWritten = false;
    return compressor.finishDictionary(full.values.bytes, full.size());
  }
}
