package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.Encodings;
import dev.nimsum.format.parquet.read.Footer;
import dev.nimsum.format.parquet.read.PageDecoder;
import dev.nimsum.format.parquet.read.RowGroup;
import dev.nimsum.format.parquet.read.RowGroupReader;
import dev.nimsum.format.parquet.read.StoredChunk;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A bet that a whole input row group goes to one output file, so that its column chunks can be
 * copied as bytes and need no encoding. If a row goes elsewhere after all, the rows so far are read
 * again and encoded.
 */
final class ChunkCopier {
  /** A smaller input would make a row group that is too small. */
  private static final long SMALLEST_BYTES = 2 << 20;

  /** What a lost bet may leave in memory. */
  private static final long LARGEST_BYTES =
      Runtime.getRuntime().maxMemory() / 3 / Runtime.getRuntime().availableProcessors();

  /** Remembers the last file's footer, since its row groups come one after the other. */
  static final class Footers {
    private String file = "";
    private List<BlockMetaData> blocks = List.of();

    BlockMetaData blockOf(RowGroup group, FileSystem files) throws IOException {
      if (!file.equals(group.file())) {
        Path path = new Path(group.file());
        try (FSDataInputStream input = files.open(path)) {
          long length = files.getFileStatus(path).getLen();
          blocks = Footer.read(group.file(), input, length).metadata().getBlocks();
        }
        file = group.file();
      }
      long offset = group.chunks().get(0).offset();
      return blocks.stream()
          .filter(block -> block.getRowCount() == group.rows() && block.getStartingPos() == offset)
          .findFirst()
          .orElseThrow(() -> new IOException(file + " changed while it was read"));
    }
  }

  private final RowGroupReader reader;
  private final FileSystem files;
  private final BlockMetaData block;
  private final Encodings encodings;

  /** For each leaf of the output, the chunk to copy, or -1. */
  private final int[] sources;

  private long rows;

  private ChunkCopier(StoredChunk any, BlockMetaData block, Encodings encodings, int[] sources) {
    this.encodings = encodings;
    reader = any.reader();
    files = any.files();
    this.block = block;
    this.sources = sources;
  }

  /** Bets if these are all the first rows of a row group with chunks that are worth copying. */
  static @Nullable ChunkCopier start(
      List<Leaf> leaves, int count, WriterSettings settings, IntPredicate mayCopy, Footers footers)
      throws IOException {
    StoredChunk any =
        leaves.stream()
            .map(Leaf::provenance)
            .filter(StoredChunk.class::isInstance)
            .map(StoredChunk.class::cast)
            .findFirst()
            .orElse(null);
    if (any == null || any.reader().rowsRead() != count) {
      return null;
    }
    RowGroup group = any.reader().group();
    long encodedAtMost =
        group.chunks().stream().mapToLong(c -> Math.max(c.length(), 4 * c.entries())).sum();
    if (group.bytes() < SMALLEST_BYTES || encodedAtMost > LARGEST_BYTES) {
      return null;
    }
    BlockMetaData block = footers.blockOf(group, any.files());
    int[] sources = new int[leaves.size()];
    for (int i = 0; i < sources.length; i++) {
      sources[i] =
          leaves.get(i).provenance() instanceof StoredChunk stored
                  && mayCopy.test(i)
                  && group.chunks().get(stored.index()).codec() == settings.codec()
                  && isFit(any.reader().pages(stored.index()), settings.encodings())
              ? stored.index()
              : -1;
    }
    return IntStream.of(sources).allMatch(source -> source < 0)
        ? null
        : new ChunkCopier(any, block, settings.encodings(), sources);
  }

  /** It goes by the pages that have been read, since a footer does not tell all of this. */
  private static boolean isFit(PageDecoder pages, Encodings encodings) {
    return pages.isRegular()
        && pages.encodings().getDataEncodings().stream()
            .allMatch(
                encoding ->
                    encoding == Encoding.PLAIN
                        || encoding.usesDictionary()
                        || (encodings == Encodings.COMPACT
                            && encoding == Encoding.DELTA_BINARY_PACKED));
  }

  /** Takes these rows in if they are the next, with none left out. */
  boolean follow(List<Leaf> leaves, int count) {
    for (int i = 0; i < sources.length; i++) {
      if (copies(i)
          && !new StoredChunk(reader, files, sources[i]).equals(leaves.get(i).provenance())) {
        return false;
      }
    }
    boolean endsUnfit =
        reader.rowsRead() == reader.group().rows()
            && !IntStream.of(sources)
                .allMatch(source -> source < 0 || isFit(reader.pages(source), encodings));
    if (endsUnfit || reader.rowsRead() != rows + count) {
      return false;
    }
    rows += count;
    return true;
  }

  boolean copies(int leaf) {
    return sources[leaf] >= 0;
  }

  boolean isComplete() {
    return rows == reader.group().rows();
  }

  /** Gives the encoders the rows that they were spared. */
  void replay(List<ColumnChunkWriter> encoders) throws IOException {
    RowGroup group = reader.group();
    try (RowGroupReader again = new RowGroupReader(group, files.open(new Path(group.file())))) {
      for (long left = rows; left > 0; ) {
        Batch batch = again.next();
        if (batch == null) {
          throw new IOException(group.file() + " changed while it was read");
        }
        List<Leaf> leaves = new ArrayList<>();
        batch.columns().forEach(column -> leaves.addAll(column.leaves()));
        int[] selected = IntStream.range(0, (int) Math.min(left, batch.rows())).toArray();
        for (int i = 0; i < sources.length; i++) {
          if (copies(i)) {
            encoders.get(i).add(leaves.get(sources[i]), selected, selected.length);
          }
        }
        left -= selected.length;
      }
    }
  }

  /** The column may have another name in the output. */
  void copy(int leaf, ColumnDescriptor column, ParquetFileWriter file) throws IOException {
    ColumnChunkMetaData chunk = block.getColumns().get(sources[leaf]);
    // parquet-java notes where the dictionary is only if these statistics show one, and DuckDB and
    // Polars write none.
    EncodingStats pages = reader.pages(sources[leaf]).encodings();
    ColumnChunkMetaData renamed =
        ColumnChunkMetaData.get(
            ColumnPath.get(column.getPath()),
            column.getPrimitiveType(),
            chunk.getCodec(),
            pages,
            chunk.getEncodings(),
            chunk.getStatistics(),
            chunk.getFirstDataPageOffset(),
            chunk.getDictionaryPageOffset(),
            chunk.getValueCount(),
            chunk.getTotalSize(),
            chunk.getTotalUncompressedSize());
    try (BufferedFile input = new BufferedFile(files.open(new Path(reader.group().file())))) {
      file.appendColumnChunk(column, input, renamed, null, null, null);
    }
  }

  /** parquet-java copies eight kilobytes at a time, which would be a system call each. */
  private static final class BufferedFile extends DelegatingSeekableInputStream {
    private static final class Buffer extends BufferedInputStream {
      final FSDataInputStream file;

      Buffer(FSDataInputStream file) {
        super(file, 1 << 17);
        this.file = file;
      }

      long position() throws IOException {
        return file.getPos() - (count - pos);
      }

      void seek(long position) throws IOException {
        file.seek(position);
        pos = count;
      }
    }

    BufferedFile(FSDataInputStream file) {
      super(new Buffer(file));
    }

    @Override
    public long getPos() throws IOException {
      return ((Buffer) getStream()).position();
    }

    @Override
    public void seek(long position) throws IOException {
      ((Buffer) getStream()).seek(position);
    }
  }
}
