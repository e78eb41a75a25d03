package dev.nimsum.parquet;

import dev.nimsum.batch.Leaf;
import java.io.IOException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.io.ParquetDecodingException;

/**
 * Decodes one column chunk into a leaf, some rows at a time. Levels are decoded in blocks, since a
 * page of a few bytes can stand for hundreds of millions of them.
 */
final class ChunkDecoder {
  private static final int BLOCK = 4096;
  private static final HybridDecoder NO_LEVELS =
      new HybridDecoder(new Cursor(new byte[0], 0, 0), 0);
  private static final ValueDecoder NO_VALUES =
      (into, from, to) -> {
        throw new ParquetDecodingException("a page lacks its values");
      };

  private final PageStream pages;
  private final ColumnDescriptor column;
  private final Leaf leaf;
  private final int longestRow;
  private long leftInChunk;
  private long[] dictionary = {};
  private int dictionaryBytes;

  private int leftInPage;
  private HybridDecoder repetitionDecoder = NO_LEVELS;
  private HybridDecoder definitionDecoder = NO_LEVELS;
  private ValueDecoder valueDecoder = NO_VALUES;

  private final byte[] repetitions;
  private final byte[] definitions;
  private int position;
  private int limit;

  /** A row is cut off after {@code longestRow} entries. */
  ChunkDecoder(PageStream pages, ColumnDescriptor column, long entries, Leaf leaf, int longestRow) {
    this.pages = pages;
    this.column = column;
    this.leaf = leaf;
    this.longestRow = longestRow;
    leftInChunk = entries;
    definitions = new byte[(int) Math.min(BLOCK, entries) + Bytes.SLACK];
    repetitions = new byte[leaf.maxRepetition() == 0 ? 0 : definitions.length];
  }

  /** Refills the leaf with {@code rows} whole rows, or fewer once it has {@code entries}. */
  int read(int rows, int entries) throws IOException {
    leaf.clearKeeping(dictionaryBytes);
    boolean inList = leaf.maxRepetition() > 0;
    while ((inList || leaf.rows() < rows) && (position < limit || nextBlock())) {
      int at = leaf.size();
      leaf.reserve(limit - position);
      if (inList) {
        takeLists(rows, entries);
      } else {
        leaf.extend(Math.min(limit - position, rows - leaf.rows()), true);
      }
      fill(at, leaf.size());
      if (inList) {
        leaf.extend(Math.min(0, longestRow - leaf.size() + leaf.start(leaf.rows() - 1)), false);
      }
      if (position < limit) {
        break;
      }
    }
    return leaf.rows();
  }

  boolean isExhausted() {
    return position == limit && leftInPage == 0 && leftInChunk == 0;
  }

  private void takeLists(int rows, int entries) {
    if (leaf.rows() == 0 && repetitions[position] != 0) {
      throw new ParquetDecodingException("a column starts in the middle of a list");
    }
    for (int at = position; at < limit; ) {
      boolean startsRow = repetitions[at] == 0;
      if (startsRow && (leaf.rows() == rows || leaf.size() >= entries)) {
        return;
      }
      int end = nextRowStart(at + 1);
      leaf.extend(end - at, startsRow);
      at = end;
    }
  }

  /** The place of the next zero, eight levels at a time. One always stands at {@code limit}. */
  private int nextRowStart(int from) {
    for (int at = from; ; at += Long.BYTES) {
      long word = Bytes.getLong(repetitions, at);
      long zeros = (word - 0x0101010101010101L) & ~word & 0x8080808080808080L;
      if (zeros != 0) {
        return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
      }
    }
  }

  /** Gives the leaf's entries {@code from..to} their levels and values. */
  private void fill(int from, int to) {
    int count = to - from;
    if (count == 0) {
      return;
    }
    if (leaf.maxRepetition() > 0) {
      System.arraycopy(repetitions, position, leaf.repetitions(), from, count);
    }
    System.arraycopy(definitions, position, leaf.definitions(), from, count);
    position += count;
    if (leaf.allPresent(from, to)) {
      valueDecoder.read(leaf.values(), from, to);
    } else {
      fillAroundNulls(from, to);
    }
  }

  private void fillAroundNulls(int from, int to) {
    long[] values = leaf.values();
    byte[] levels = leaf.definitions();
    int present = leaf.maxDefinition();
    int end = from;
    int highest = 0;
    for (int i = from; i < to; i++) {
      end += Leaf.isPresent(levels[i], present);
      highest = Math.max(highest, levels[i]);
    }
    if (highest > present) {
      throw new ParquetDecodingException("a page has a level that its column cannot have");
    }
    if (end > from) {
      valueDecoder.read(values, from, end);
    }
    for (int i = to - 1; end > from; i--) {
      values[i] = values[end - 1];
      end -= Leaf.isPresent(levels[i], present);
    }
  }

  private boolean nextBlock() throws IOException {
    while (leftInPage == 0) {
      if (leftInChunk == 0) {
        return false;
      }
      nextPage();
    }
    position = 0;
    limit = Math.min(BLOCK, leftInPage);
    leftInPage -= limit;
    if (leaf.maxRepetition() > 0) {
      repetitionDecoder.readLevels(repetitions, limit);
      repetitions[limit] = 0;
    }
    if (leaf.maxDefinition() > 0) {
      definitionDecoder.readLevels(definitions, limit);
    }
    return true;
  }

  private void nextPage() throws IOException {
    PageHeader header = pages.nextHeader();
    Cursor body = pages.body(header);
    int size = header.getUncompressed_page_size();
    switch (header.getType()) {
      case DICTIONARY_PAGE ->
          readDictionary(
              pages.decompress(body, size), header.getDictionary_page_header().getNum_values());
      case DATA_PAGE -> {
        DataPageHeader page = header.getData_page_header();
        Cursor data = pages.decompress(body, size);
        repetitionDecoder = levels(data, leaf.maxRepetition(), page.getRepetition_level_encoding());
        definitionDecoder = levels(data, leaf.maxDefinition(), page.getDefinition_level_encoding());
        startValues(data, page.getEncoding(), page.getNum_values());
      }
      case DATA_PAGE_V2 -> {
        DataPageHeaderV2 page = header.getData_page_header_v2();
        int repetitionBytes = page.getRepetition_levels_byte_length();
        int definitionBytes = page.getDefinition_levels_byte_length();
        repetitionDecoder = levels(body.section(repetitionBytes), leaf.maxRepetition());
        definitionDecoder = levels(body.section(definitionBytes), leaf.maxDefinition());
        int valueBytes = size - repetitionBytes - definitionBytes;
        Cursor data = page.isIs_compressed() ? pages.decompress(body, valueBytes) : body;
        startValues(data, page.getEncoding(), page.getNum_values());
      }
      case INDEX_PAGE -> {}
    }
  }

  private void readDictionary(Cursor data, int count) {
    if (count < 0 || count > data.remaining() * 8L || leaf.size() > 0) {
      throw new ParquetDecodingException("a dictionary is out of place or has an impossible size");
    }
    dictionary = new long[count];
    ValueDecoder.plain(column.getPrimitiveType(), data, leaf).read(dictionary, 0, count);
    dictionaryBytes = leaf.heapSize();
  }

  private void startValues(Cursor data, org.apache.parquet.format.Encoding encoding, int count)
      throws IOException {
    if (count < 0 || count > leftInChunk) {
      throw new ParquetDecodingException("a page has more values than its column");
    }
    leftInChunk -= count;
    leftInPage = count;
    valueDecoder =
        data.remaining() == 0
            ? NO_VALUES
            : ValueDecoder.of(Encoding.valueOf(encoding.name()), column, data, dictionary, leaf);
  }

  private static HybridDecoder levels(
      Cursor data, int maxLevel, org.apache.parquet.format.Encoding encoding) {
    if (maxLevel == 0) {
      return NO_LEVELS;
    }
    if (encoding != org.apache.parquet.format.Encoding.RLE) {
      throw new ParquetDecodingException("its levels are " + encoding + "; try --engine sql");
    }
    return levels(data.section(data.readInt()), maxLevel);
  }

  private static HybridDecoder levels(Cursor section, int maxLevel) {
    return new HybridDecoder(section, BitPacking.width(maxLevel));
  }
}
