package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.Encodings;
import dev.nimsum.format.parquet.read.ChunkProgress;
import dev.nimsum.format.parquet.read.KeptGroup;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * A bet that a whole input row group goes to one output file, so that its column chunks can be
 * copied as bytes and need no encoding. If a row goes elsewhere after all, the rows so far are
 * decoded again and encoded. Without it, a job with 30 more columns takes 1.39 times as long
 * (docs/reference/performance.md, "Fast paths").
 */
final class ChunkCopier {
  /** What a bet may take in memory: the stored pages while it runs, the encoded ones if lost. */
  private static final long LARGEST_BYTES =
      Runtime.getRuntime().maxMemory() / 3 / Runtime.getRuntime().availableProcessors();

  private final KeptGroup kept;
  private final Encodings encodings;

  /** By leaf of the output, the chunks to copy. */
  private final Map<Integer, ChunkProgress> sources;

  private long rows;

  private ChunkCopier(KeptGroup kept, Map<Integer, ChunkProgress> sources, Encodings encodings) {
    this.kept = kept;
    this.sources = sources;
    this.encodings = encodings;
  }

  /** Bets if these are all the first rows of a row group with chunks that are worth copying. */
  static @Nullable ChunkCopier start(
      List<Leaf> leaves, int count, WriterSettings settings, IntPredicate mayCopy) {
    Map<Integer, ChunkProgress> sources = new HashMap<>();
    KeptGroup kept = null;
    for (int i = 0; i < leaves.size(); i++) {
      if (leaves.get(i).provenance() instanceof ChunkProgress read
          && (kept == null || kept.equals(read.kept()))
          && read.rowsRead() == count
          && mayCopy.test(i)
          && read.chunk().codec() == settings.codec()
          && isFit(read, settings.encodings())) {
        kept = read.kept();
        sources.put(i, read);
      }
    }
    return kept != null && bytesIfLost(kept) <= LARGEST_BYTES && kept.claim()
        ? new ChunkCopier(kept, sources, settings.encodings())
        : null;
  }

  /** DuckDB writes pages of up to 100 MB, so the buffers of a replay can outweigh its result. */
  private static long bytesIfLost(KeptGroup kept) {
    return kept.bufferBytes()
        + kept.group().chunks().stream()
            .mapToLong(c -> Math.max(c.length(), 4 * c.entries()))
            .sum();
  }

  private static boolean isFit(ChunkProgress read, Encodings encodings) {
    return read.regular()
        && read.pages().getDataEncodings().stream().allMatch(page -> allows(encodings, page));
  }

  private static boolean allows(Encodings encodings, Encoding page) {
    return page == Encoding.PLAIN
        || page.usesDictionary()
        || (encodings == Encodings.COMPACT && page == Encoding.DELTA_BINARY_PACKED);
  }

  /** Takes these rows in if they are the next, with none left out. */
  boolean follow(List<Leaf> leaves, int count) {
    for (Map.Entry<Integer, ChunkProgress> source : sources.entrySet()) {
      if (!(leaves.get(source.getKey()).provenance() instanceof ChunkProgress read)
          || !read.kept().equals(kept)
          || read.index() != source.getValue().index()
          || read.rowsRead() != rows + count
          || (read.rowsRead() == kept.group().rows() && !isFit(read, encodings))) {
        return false;
      }
      source.setValue(read);
    }
    rows += count;
    return true;
  }

  boolean copies(int leaf) {
    return sources.containsKey(leaf);
  }

  boolean isComplete() {
    return rows == kept.group().rows();
  }

  /** The memory of a bet that is lost, as the reader has gone on without this writer. */
  long wastedBytes() {
    return kept.isPast(rows) ? kept.bytes() : 0;
  }

  /** Gives the writers the rows that they were spared. */
  void replay(List<ColumnChunkWriter> writers) throws IOException {
    try (BatchReader again = kept.readAgain()) {
      for (long left = rows; left > 0; ) {
        Batch batch = Objects.requireNonNull(again.next());
        List<Leaf> leaves = Column.leavesOf(batch.columns());
        int[] selected = IntStream.range(0, (int) Math.min(left, batch.rows())).toArray();
        for (Map.Entry<Integer, ChunkProgress> source : sources.entrySet()) {
          writers
              .get(source.getKey())
              .add(leaves.get(source.getValue().index()), selected, selected.length);
        }
        left -= selected.length;
      }
    }
  }

  /** Call this only once the bet is won. */
  void copy(int leaf, ColumnDescriptor column, ParquetFileWriter file) throws IOException {
    kept.append(Objects.requireNonNull(sources.get(leaf)), column, file);
  }
}
