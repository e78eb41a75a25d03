package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.LittleEndian;
import dev.nimsum.format.parquet.encoding.PageBuffer;
import dev.nimsum.format.parquet.encoding.PageCompressor;
import dev.nimsum.format.parquet.encoding.PageValues;
import dev.nimsum.format.parquet.encoding.RleBitPackedEncoder;
import dev.nimsum.format.parquet.encoding.ValueEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;

/** Gathers the selected rows of one leaf into version 1 pages, each of whole rows. */
final class ColumnChunkWriter {
  /**
   * A page's values stay below the 512 KiB at which G1 calls an array humongous. Smaller pages
   * would make parquet-java's page headers hot code.
   */
  private static final int PAGE_ENTRIES = 60_000;

  /** For a file that gets a small share of the rows, of which a task has many open. */
  private static final int SMALL_PAGE_ENTRIES = 8000;

  private static final int SMALL_SHARE = 16;

  /** The most values that are copied for a list that has fewer. */
  private static final int MOST_STRIDE = 32;

  private static final int PAGE_BYTES = 1 << 20;

  private record Page(ValueEncoder.Body body, int entries, int rows, Statistics<?> statistics) {}

  private final ColumnDescriptor column;
  private final PageCompressor compressor;
  private final ValueEncoder encoder;
  private final List<Page> pages = new ArrayList<>();
  private long pageBytes;

  private byte[] repetitions = {};
  private byte[] definitions = {};
  private PageValues values = new PageValues();
  private int entries;
  private int rows;

  ColumnChunkWriter(ColumnDescriptor column, ValueEncoder encoder, PageCompressor compressor) {
    this.column = column;
    this.compressor = compressor;
    this.encoder = encoder;
  }

  void add(Leaf leaf, int[] selected, int count) throws IOException {
    int first = leaf.start(selected[0]);
    int last = leaf.start(selected[count - 1] + 1);
    boolean noNulls = leaf.hasNoNulls() || leaf.allPresent(first, last);
    boolean consecutive = selected[count - 1] - selected[0] == count - 1;
    int added =
        consecutive
            ? last - first
            : leaf.maxRepetition() == 0 ? count : entriesIn(leaf, selected, count);
    int pageEntries = count < leaf.rows() / SMALL_SHARE ? SMALL_PAGE_ENTRIES : PAGE_ENTRIES;
    if (entries > 0 && entries + added > pageEntries) {
      endPage();
    }
    reserve(added, pageEntries);
    if (noNulls) {
      Arrays.fill(definitions, entries, entries + added, (byte) leaf.maxDefinition());
    }
    byte[] narrow = values.isNarrow() && leaf.maxRepetition() <= 1 ? leaf.narrowValues() : null;
    if (narrow != null) {
      addNarrow(leaf, narrow, selected, count, added);
    } else if (consecutive) {
      copy(leaf, first, added, values.room(added), 0, noNulls);
      take(leaf, added, noNulls);
    } else if (leaf.maxRepetition() == 0) {
      addScalars(leaf, selected, count, noNulls);
    } else if (noNulls && leaf.maxRepetition() == 1) {
      continueLists(added);
      int stride = Math.min(MOST_STRIDE, 2 * added / count);
      gatherPlainLists(leaf, selected, count, stride, values.room(added));
      take(leaf, added, true);
    } else {
      gatherLists(leaf, selected, count, values.room(added), noNulls);
      take(leaf, added, noNulls);
    }
    entries += added;
    rows += count;
    if (encoder.bufferedBytes() >= PAGE_BYTES) {
      endPage();
    }
  }

  private static int entriesIn(Leaf leaf, int[] selected, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) {
      total += leaf.start(selected[i] + 1) - leaf.start(selected[i]);
    }
    return total;
  }

  private void addScalars(Leaf leaf, int[] selected, int count, boolean noNulls) {
    if (!noNulls) {
      gather(leaf.definitions(), selected, count, definitions, entries);
      if (definitions[entries] == 0 && areDefinedAlike(count)) {
        return;
      }
    }
    gather(leaf.values(), selected, count, values.room(count), values.next());
    take(leaf, count, noNulls);
  }

  private static void gather(long[] source, int[] selected, int count, long[] into, int at) {
    for (int i = 0; i < count; i++) {
      into[at + i] = source[selected[i]];
    }
  }

  private static void gather(byte[] source, int[] selected, int count, byte[] into, int at) {
    for (int i = 0; i < count; i++) {
      into[at + i] = source[selected[i]];
    }
  }

  private void addNarrow(Leaf leaf, byte[] narrow, int[] selected, int count, int added) {
    if (leaf.maxRepetition() == 0) {
      gather(narrow, selected, count, values.narrowRoom(added), values.size());
    } else {
      continueLists(added);
      gatherNarrowLists(leaf, narrow, selected, count, values.narrowRoom(added));
    }
    values.addNarrow(added);
  }

  /** In a plain list only the starts of rows differ, which saves copying the levels row by row. */
  private void continueLists(int added) {
    Arrays.fill(repetitions, entries, entries + added, (byte) 1);
  }

  private void gatherPlainLists(Leaf leaf, int[] selected, int count, int stride, long[] into) {
    long[] source = leaf.values();
    int at = values.next();
    int entry = entries;
    for (int i = 0; i < count; i++) {
      int from = leaf.start(selected[i]);
      int length = leaf.start(selected[i] + 1) - from;
      // Copying too much of a short list spares a branch on its length, which is hard to predict.
      System.arraycopy(
          source, from, into, at, Math.min(Math.max(length, stride), source.length - from));
      repetitions[entry] = 0;
      at += length;
      entry += length;
    }
  }

  private void gatherNarrowLists(Leaf leaf, byte[] source, int[] selected, int count, byte[] into) {
    int at = values.size();
    int entry = entries;
    for (int i = 0; i < count; i++) {
      int from = leaf.start(selected[i]);
      int length = leaf.start(selected[i] + 1) - from;
      if (length <= Long.BYTES) {
        LittleEndian.setLong(into, at, LittleEndian.getLong(source, from));
      } else {
        System.arraycopy(source, from, into, at, length);
      }
      repetitions[entry] = 0;
      at += length;
      entry += length;
    }
  }

  private void gatherLists(Leaf leaf, int[] selected, int count, long[] into, boolean noNulls) {
    int added = 0;
    for (int i = 0; i < count; i++) {
      int from = leaf.start(selected[i]);
      int length = leaf.start(selected[i] + 1) - from;
      copy(leaf, from, length, into, added, noNulls);
      added += length;
    }
  }

  private void copy(Leaf leaf, int from, int length, long[] into, int added, boolean noNulls) {
    System.arraycopy(leaf.values(), from, into, values.next() + added, length);
    if (!noNulls) {
      System.arraycopy(leaf.definitions(), from, definitions, entries + added, length);
    }
    if (leaf.maxRepetition() > 0) {
      System.arraycopy(leaf.repetitions(), from, repetitions, entries + added, length);
    }
  }

  /** Hands the slots of the entries just gathered to the encoder, without those of nulls. */
  private void take(Leaf leaf, int added, boolean noNulls) {
    if (noNulls || areDefinedAlike(added)) {
      boolean arePresent = definitions[entries] == column.getMaxDefinitionLevel();
      encoder.take(leaf.heap(), values, arePresent ? added : 0);
    } else {
      encoder.take(leaf.heap(), values, dropNulls(values.room(added), values.next(), added));
    }
  }

  private boolean areDefinedAlike(int added) {
    return PageBuffer.isUniform(definitions, entries, entries + added);
  }

  /** Closes the gaps among the slots, and counts those that are left. */
  private int dropNulls(long[] slots, int from, int added) {
    int maxDefinition = column.getMaxDefinitionLevel();
    int end = from;
    for (int i = 0; i < added; i++) {
      slots[end] = slots[from + i];
      end += Leaf.isPresent(definitions[entries + i], maxDefinition);
    }
    return end - from;
  }

  private void reserve(int more, int pageEntries) {
    values.expect(pageEntries);
    int needed = Math.addExact(entries + PageBuffer.SLACK, more);
    if (needed > definitions.length) {
      int capacity =
          Math.max(needed, Math.min(pageEntries + PageBuffer.SLACK, 4 * definitions.length));
      definitions = Arrays.copyOf(definitions, capacity);
      repetitions = Arrays.copyOf(repetitions, column.getMaxRepetitionLevel() == 0 ? 0 : capacity);
    }
  }

  private void endPage() throws IOException {
    PageBuffer page = compressor.emptyPage();
    RleBitPackedEncoder.writeLevels(repetitions, entries, column.getMaxRepetitionLevel(), page);
    RleBitPackedEncoder.writeLevels(definitions, entries, column.getMaxDefinitionLevel(), page);
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    statistics.incrementNumNulls(entries - values.size());
    ValueEncoder.Body body = encoder.write(values, page, statistics);
    pages.add(new Page(body, entries, rows, statistics));
    pageBytes += body.bytes().size();
    entries = 0;
    values.clear();
    rows = 0;
  }

  long bufferedBytes() {
    return pageBytes + values.bytes() + 2L * definitions.length + encoder.bufferedBytes();
  }

  void drainTo(ParquetFileWriter file) throws IOException {
    if (entries > 0) {
      endPage();
    }
    file.startColumn(column, pages.stream().mapToLong(Page::entries).sum(), compressor.codec);
    DictionaryPage dictionary = encoder.endChunk();
    if (dictionary != null) {
      file.writeDictionaryPage(dictionary);
    }
    for (Page page : pages) {
      file.writeDataPage(
          page.entries(),
          page.body().unpackedSize(),
          page.body().bytes(),
          page.statistics(),
          page.rows(),
          Encoding.RLE,
          Encoding.RLE,
          page.body().encoding());
    }
    file.endColumn();
    pages.clear();
    pageBytes = 0;
    values = new PageValues();
    definitions = new byte[0];
    repetitions = definitions;
  }
}
