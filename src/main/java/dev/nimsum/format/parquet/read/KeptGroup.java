package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.BatchReader;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.jspecify.annotations.Nullable;

/**
 * The pages of a row group as they were stored, which its reader keeps in memory if a writer claims
 * them during the first batch. So no byte is fetched twice, and a copy has the very bytes that were
 * decoded, whatever has become of the file.
 */
public final class KeptGroup {
  private static final int READ_AHEAD = 1 << 14;

  private final RowGroup group;
  private final List<PageStream> streams;
  private boolean offered = true;
  private long rowsRead;
  private boolean readingEnded;
  private @Nullable List<KeptPages> chunks;

  KeptGroup(RowGroup group, List<PageStream> streams) {
    this.group = group;
    this.streams = streams;
  }

  public RowGroup group() {
    return group;
  }

  /**
   * Whether the caller gets the pages, as only one can. It then either {@linkplain #append appends}
   * chunks or {@linkplain #readAgain reads them again}, before the reader goes on.
   */
  public boolean claim() {
    boolean first = offered;
    offered = false;
    return first;
  }

  void endOffer() {
    if (claim()) {
      streams.forEach(PageStream::stopKeeping);
    }
  }

  void advanceTo(long rows) {
    rowsRead = rows;
  }

  void endReading() {
    endOffer();
    readingEnded = true;
    chunks = null;
  }

  /** Whether the rows that follow so many are no longer to come. */
  public boolean isPast(long rows) {
    return readingEnded || rowsRead > rows;
  }

  public long bytes() {
    return streams.stream().mapToLong(PageStream::keptBytes).sum();
  }

  /** What the current pages take, and so what a second reader needs beside the first. */
  public long bufferBytes() {
    return streams.stream().mapToLong(PageStream::bufferBytes).sum();
  }

  /** Copies a chunk, all of whose rows have been read, to a column of the same layout. */
  public void append(ChunkProgress read, ColumnDescriptor column, ParquetFileWriter file)
      throws IOException {
    KeptPages pages = chunks().get(read.index());
    ChunkMetadata metadata = Objects.requireNonNull(read.chunk().metadata());
    file.appendColumnChunk(
        column,
        pages.asFile(read.chunk().offset()),
        metadata.as(column, read, pages.length()),
        null,
        null,
        null);
  }

  /** Gives the batches so far once more, and frees their pages as it goes. */
  public BatchReader readAgain() {
    return new RowGroupReader(
        group,
        () -> {},
        (leaf, holdsLongs, budget) -> {
          KeptPages pages = chunks().get(leaf);
          return new PageStream(
              (offset, into, at, length) -> pages.take(into, at, length),
              group.chunks().get(leaf).cutTo(pages.length()),
              holdsLongs,
              READ_AHEAD);
        });
  }

  private List<KeptPages> chunks() {
    if (chunks == null) {
      chunks = streams.stream().map(PageStream::stopKeeping).toList();
    }
    return chunks;
  }
}
