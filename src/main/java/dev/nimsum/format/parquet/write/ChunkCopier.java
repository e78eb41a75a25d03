package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.Encodings;
import dev.nimsum.format.parquet.read.ChunkProgress;
import dev.nimsum.format.parquet.read.RowGroup;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A bet that a whole input row group goes to one output file, so that its column chunks can be
 * copied as bytes and need no encoding. If a row goes elsewhere after all, the rows so far are read
 * again and encoded. Without it, a job with 30 more columns takes 1.39 times as long
 * (docs/reference/performance.md, "Fast paths").
 */
final class ChunkCopier {
  /** What a lost bet may leave in memory. */
  private static final long LARGEST_BYTES =
      Runtime.getRuntime().maxMemory() / 3 / Runtime.getRuntime().availableProcessors();

  /** parquet-java copies eight kilobytes at a time, which would be a system call each. */
  private static final int READ_BYTES = 1 << 17;

  private final RowGroup group;
  private final FileSystem files;
  private final Encodings encodings;

  /** By leaf of the output, the chunks to copy. */
  private final Map<Integer, ChunkProgress> sources;

  private long rows;

  private ChunkCopier(ChunkProgress any, Map<Integer, ChunkProgress> sources, Encodings encodings) {
    group = any.group();
    files = any.files();
    this.sources = sources;
    this.encodings = encodings;
  }

  /** Bets if these are all the first rows of a row group with chunks that are worth copying. */
  static @Nullable ChunkCopier start(
      List<Leaf> leaves, int count, WriterSettings settings, IntPredicate mayCopy) {
    Map<Integer, ChunkProgress> sources = new HashMap<>();
    for (int i = 0; i < leaves.size(); i++) {
      if (leaves.get(i).provenance() instanceof ChunkProgress read
          && read.rowsRead() == count
          && mayCopy.test(i)
          && read.chunk().codec() == settings.codec()
          && isFit(read, settings.encodings())) {
        sources.put(i, read);
      }
    }
    if (sources.isEmpty()) {
      return null;
    }
    ChunkProgress any = sources.values().iterator().next();
    long encodedAtMost =
        any.group().chunks().stream().mapToLong(c -> Math.max(c.length(), 4 * c.entries())).sum();
    return encodedAtMost > LARGEST_BYTES
        ? null
        : new ChunkCopier(any, sources, settings.encodings());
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
          || !read.chunk().equals(source.getValue().chunk())
          || read.rowsRead() != rows + count
          || (read.rowsRead() == group.rows() && !isFit(read, encodings))) {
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
    return rows == group.rows();
  }

  /** Gives the writers the rows that they were spared. */
  void replay(List<ColumnChunkWriter> writers) throws IOException {
    try (BatchReader again = group.open(files)) {
      for (long left = rows; left > 0; ) {
        Batch batch = again.next();
        if (batch == null) {
          throw new IOException(group.file() + " changed while it was read");
        }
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

  void copy(int leaf, ColumnDescriptor column, ParquetFileWriter file) throws IOException {
    ChunkProgress read = Objects.requireNonNull(sources.get(leaf));
    ColumnChunkMetaData chunk = Objects.requireNonNull(read.chunk().metadata()).as(column, read);
    try (SeekableInputStream input =
        HadoopStreams.wrap(files.open(new Path(group.file()), READ_BYTES))) {
      file.appendColumnChunk(column, input, chunk, null, null, null);
    }
  }
}
