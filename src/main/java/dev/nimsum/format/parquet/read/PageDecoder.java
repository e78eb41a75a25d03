package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.Leaf;
import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.format.parquet.encoding.BitPacking;
import dev.nimsum.format.parquet.encoding.DictionaryDecoder;
import dev.nimsum.format.parquet.encoding.PageCursor;
import dev.nimsum.format.parquet.encoding.RleBitPackedDecoder;
import dev.nimsum.format.parquet.encoding.UnsupportedFeature;
import dev.nimsum.format.parquet.encoding.ValueDecoder;
import java.io.IOException;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType;

/** Steps through the pages of one column chunk, and has the decoders of the current one. */
final class PageDecoder {
  private static final RleBitPackedDecoder NOTHING =
      new RleBitPackedDecoder(new PageCursor(new byte[0], 0, 0), 0);

  RleBitPackedDecoder repetitions = NOTHING;
  RleBitPackedDecoder definitions = NOTHING;
  ValueDecoder values = NOTHING;

  /** The entries without a value that have been taken from all pages. */
  long nulls;

  private final PageStream pages;
  private final PrimitiveType type;
  private final Leaf leaf;
  private final EncodingStats.Builder encodings = new EncodingStats.Builder();
  private DictionaryDecoder.Entries dictionary = DictionaryDecoder.Entries.NONE;
  private boolean hasDictionary;
  private int dictionaryBytes;
  private long leftInChunk;
  private int entries;
  private int valueBytes;
  private boolean regular = true;

  PageDecoder(PageStream pages, PrimitiveType type, long chunkEntries, Leaf leaf) {
    this.pages = pages;
    this.type = type;
    this.leaf = leaf;
    leftInChunk = chunkEntries;
  }

  /** How much of the leaf's heap holds the dictionary. */
  int dictionaryBytes() {
    return dictionaryBytes;
  }

  /** The bytes to reckon with for each value of this page. */
  int valueBytes() {
    return valueBytes;
  }

  /** The kinds of page so far. */
  EncodingStats encodings() {
    return encodings.build();
  }

  /** Whether the pages so far are of version 1, and hold nothing that strict readers refuse. */
  boolean isRegular() {
    return regular
        && repetitions.isRegular(entries)
        && definitions.isRegular(entries)
        && values.isRegular(entries);
  }

  /** Leaves a page that has been read, and returns the next one's entries, or 0 at the end. */
  int next() throws IOException {
    do {
      if (!repetitions.isExhausted() || !definitions.isExhausted()) {
        throw new ParquetDecodingException("a page holds more levels than it says");
      }
      if (!values.isExhausted()) {
        throw new ParquetDecodingException("a page holds more values than its levels call for");
      }
      regular = isRegular();
      repetitions = NOTHING;
      definitions = NOTHING;
      values = NOTHING;
      entries = 0;
      if (leftInChunk > 0) {
        open(pages.nextHeader());
      }
    } while (entries == 0 && leftInChunk > 0);
    return entries;
  }

  private void open(PageHeader header) throws IOException {
    PageCursor body = pages.body(header);
    int size = header.getUncompressed_page_size();
    switch (header.getType()) {
      case DICTIONARY_PAGE -> {
        if (hasDictionary || encodings().hasNonDictionaryEncodedPages()) {
          throw new ParquetDecodingException("a dictionary is out of place");
        }
        int count = header.getDictionary_page_header().getNum_values();
        dictionary =
            DictionaryDecoder.Entries.read(type, pages.decompress(body, size), count, leaf);
        dictionaryBytes = leaf.heapSize();
        hasDictionary = true;
        encodings.addDictEncoding(named(header.getDictionary_page_header().getEncoding()));
      }
      case DATA_PAGE -> {
        DataPageHeader page = header.getData_page_header();
        PageCursor data = pages.decompress(body, size);
        repetitions = levels(data, leaf.maxRepetition(), page.getRepetition_level_encoding());
        definitions = levels(data, leaf.maxDefinition(), page.getDefinition_level_encoding());
        startValues(data, named(page.getEncoding()), page.getNum_values());
      }
      case DATA_PAGE_V2 -> {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitionBytes = page.getRepetition_levels_byte_length();
        int definitionBytes = page.getDefinition_levels_byte_length();
        repetitions = levels(body.section(repetitionBytes), leaf.maxRepetition());
        definitions = levels(body.section(definitionBytes), leaf.maxDefinition());
        int rest = size - repetitionBytes - definitionBytes;
        PageCursor data = page.isIs_compressed() ? pages.decompress(body, rest) : body;
        startValues(data, named(page.getEncoding()), page.getNum_values());
        regular = false;
      }
      case INDEX_PAGE -> regular = false;
    }
  }

  private void startValues(PageCursor data, Encoding encoding, int count) {
    if (count < 0 || count > leftInChunk) {
      throw new ParquetDecodingException("a page has more values than its column");
    }
    leftInChunk -= count;
    entries = count;
    encodings.addDataEncoding(encoding);
    int average = data.remaining() / Math.max(1, count);
    if (data.remaining() > 0) {
      values = ValueDecoder.of(encoding, type, data, dictionary, leaf);
    }
    valueBytes = Math.max(average, values.longestValue());
  }

  private static Encoding named(org.apache.parquet.format.Encoding encoding) {
    return Encoding.valueOf(encoding.name());
  }

  private static RleBitPackedDecoder levels(
      PageCursor data, int maxLevel, org.apache.parquet.format.Encoding encoding) {
    if (maxLevel == 0) {
      return NOTHING;
    }
    if (encoding != org.apache.parquet.format.Encoding.RLE) {
      throw new UnsupportedFeature(
          Message.of("levels encoded as %s", encoding).hint(" (try %s sql)", Setting.ENGINE));
    }
    return levels(data.section(data.readInt()), maxLevel);
  }

  private static RleBitPackedDecoder levels(PageCursor section, int maxLevel) {
    return maxLevel == 0 ? NOTHING : new RleBitPackedDecoder(section, BitPacking.width(maxLevel));
  }
}
