package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.PageBuffer;
import dev.nimsum.format.parquet.encoding.PageCompressor;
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

  /** The JIT makes a copy of so few values into plain loads and stores. */
  private static final int STRIDE = 8;

  private static final int PAGE_BYTES = 1 << 20;

  private record Page(ValueEncoder.Body body, int entries, int rows, Statistics<?> statistics) {}

  private final ColumnDescriptor column;
  private final PageCompressor compressor;
  private final ValueEncoder encoder;
  private final List<Page> pages = new ArrayList<>();
  private long pageBytes;

  private byte[] repetitions = {};
  private byte[] definitions = {};
  private long[] values = {};
  private int entries;
  private int present;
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
    if (consecutive) {
      copy(leaf, first, added, 0, noNulls);
    } else if (leaf.maxRepetition() == 0) {
      gatherValues(leaf, selected, count);
      if (!noNulls) {
        gatherDefinitions(leaf, selected, count);
      }
    } else if (noNulls && leaf.maxRepetition() == 1) {
      Arrays.fill(repetitions, entries, entries + added, (byte) 1);
      gatherPlainLists(leaf, selected, count);
    } else {
      gatherLists(leaf, selected, count, noNulls);
    }
    if (noNulls) {
      Arrays.fill(definitions, entries, entries + added, (byte) leaf.maxDefinition());
    }
    int end = noNulls ? present + added : dropNulls(added);
    encoder.take(leaf.heap(), values, present, end);
    present = end;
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

  private void gatherValues(Leaf leaf, int[] selected, int count) {
    long[] source = leaf.values();
    for (int i = 0; i < count; i++) {
      values[present + i] = source[selected[i]];
    }
  }

  private void gatherDefinitions(Leaf leaf, int[] selected, int count) {
    byte[] source = leaf.definitions();
    for (int i = 0; i < count; i++) {
      definitions[entries + i] = source[selected[i]];
    }
  }

  /** In a plain list the levels follow from the lengths, which saves copying them row by row. */
  private void gatherPlainLists(Leaf leaf, int[] selected, int count) {
    long[] source = leaf.values();
    int added = 0;
    for (int i = 0; i < count; i++) {
      int from = leaf.start(selected[i]);
      int length = leaf.start(selected[i] + 1) - from;
      // Copying too much of a short list spares a branch on its length, which is hard to predict.
      if (length <= STRIDE && from + STRIDE <= source.length) {
        System.arraycopy(source, from, values, present + added, STRIDE);
      } else {
        System.arraycopy(source, from, values, present + added, length);
      }
      repetitions[entries + added] = 0;
      added += length;
    }
  }

  private void gatherLists(Leaf leaf, int[] selected, int count, boolean noNulls) {
    int added = 0;
    for (int i = 0; i < count; i++) {
      int from = leaf.start(selected[i]);
      int length = leaf.start(selected[i] + 1) - from;
      copy(leaf, from, length, added, noNulls);
      added += length;
    }
  }

  private void copy(Leaf leaf, int from, int length, int added, boolean noNulls) {
    System.arraycopy(leaf.values(), from, values, present + added, length);
    if (!noNulls) {
      System.arraycopy(leaf.definitions(), from, definitions, entries + added, length);
    }
    if (leaf.maxRepetition() > 0) {
      System.arraycopy(leaf.repetitions(), from, repetitions, entries + added, length);
    }
  }

  /** Closes the gaps among the values just added, and returns where they now end. */
  private int dropNulls(int added) {
    if (definitions[entries] == 0 && PageBuffer.isUniform(definitions, entries, entries + added)) {
      return present;
    }
    int maxDefinition = column.getMaxDefinitionLevel();
    int end = present;
    for (int i = 0; i < added; i++) {
      values[end] = values[present + i];
      end += Leaf.isPresent(definitions[entries + i], maxDefinition);
    }
    return end;
  }

  private void reserve(int more, int pageEntries) {
    int needed = Math.addExact(entries + PageBuffer.SLACK, more);
    if (needed > values.length) {
      int capacity = Math.max(needed, Math.min(pageEntries + PageBuffer.SLACK, 4 * values.length));
      values = Arrays.copyOf(values, capacity);
      definitions = Arrays.copyOf(definitions, capacity);
      repetitions = Arrays.copyOf(repetitions, column.getMaxRepetitionLevel() == 0 ? 0 : capacity);
    }
  }

  private void endPage() throws IOException {
    PageBuffer page = compressor.emptyPage();
    RleBitPackedEncoder.writeLevels(repetitions, entries, column.getMaxRepetitionLevel(), page);
    RleBitPackedEncoder.writeLevels(definitions, entries, column.getMaxDefinitionLevel(), page);
    Statistics<?> statistics = Statistics.createStats(column.getPrimitiveType());
    statistics.incrementNumNulls(entries - present);
    ValueEncoder.Body body = encoder.write(values, present, page, statistics);
    pages.add(new Page(body, entries, rows, statistics));
    pageBytes += body.bytes().size();
    entries = 0;
    present = 0;
    rows = 0;
  }

  long bufferedBytes() {
    return pageBytes + values.length * 10L + encoder.bufferedBytes();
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
    values = new long[0];
    definitions = new byte[0];
    repetitions = definitions;
  }
}
