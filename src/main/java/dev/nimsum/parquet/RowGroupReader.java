package dev.nimsum.parquet;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Origin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Reads a row group in batches that are bounded by their values, not only by their rows. */
final class RowGroupReader implements BatchReader {
  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_ENTRIES = 1 << 15;
  private static final int BATCH_BYTES = 1 << 21;

  private final RowGroup group;
  private final FSDataInputStream file;
  private final List<Column> columns;
  private final List<Leaf> leaves;
  private final List<PageStream> streams = new ArrayList<>();
  private final List<ChunkDecoder> decoders = new ArrayList<>();
  private final int batchRows;
  private long rowsRead;

  RowGroupReader(RowGroup group, FSDataInputStream file) {
    this.group = group;
    this.file = file;
    columns = group.schema().newColumns();
    leaves = columns.stream().flatMap(column -> column.leaves().stream()).toList();
    List<ColumnDescriptor> descriptors = group.schema().toParquet().getColumns();
    long mostEntries = 0;
    long bytes = 1;
    for (int i = 0; i < leaves.size(); i++) {
      RowGroup.Chunk chunk = group.chunks().get(i);
      PageStream pages =
          new PageStream(file, chunk, leaves.get(i).type() == PrimitiveTypeName.INT64);
      streams.add(pages);
      // The leaf with the most entries goes first, and its entries decide where a batch ends.
      decoders.add(
          chunk.entries() > mostEntries ? 0 : i,
          new ChunkDecoder(
              pages, descriptors.get(i), chunk.entries(), leaves.get(i), chunk.longestRow()));
      mostEntries = Math.max(mostEntries, chunk.entries());
      bytes += Math.max(chunk.unpackedLength(), chunk.entries() * Long.BYTES);
    }
    batchRows =
        (int) Math.max(1, Math.min(BATCH_ROWS, (double) BATCH_BYTES * group.rows() / bytes));
  }

  /** Lets writers copy the column chunks, for which they will open the file again. */
  RowGroupReader offerChunks(FileSystem files) {
    for (int i = 0; i < leaves.size(); i++) {
      leaves.get(i).setProvenance(new StoredChunk(this, files, i));
    }
    return this;
  }

  RowGroup group() {
    return group;
  }

  /** The rows up to the end of the last batch. */
  long rowsRead() {
    return rowsRead;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (rowsRead == group.rows()) {
      return null;
    }
    Origin origin =
        Origin.consecutive(group.file(), Origin.Unit.ROW, group.rowsBefore() + rowsRead + 1);
    try {
      return new Batch(group.schema(), columns, decode(), origin, Map.of());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException | RuntimeException e) {
      throw ParquetFile.damaged(origin.source() + ", near " + origin.describe(0) + ",", e);
    }
  }

  private int decode() throws IOException {
    int wanted = (int) Math.min(batchRows, group.rows() - rowsRead);
    int rows = decoders.get(0).read(wanted, BATCH_ENTRIES);
    boolean agree = rows > 0;
    for (int i = 1; agree && i < decoders.size(); i++) {
      agree = decoders.get(i).read(rows, Integer.MAX_VALUE) == rows;
    }
    rowsRead += rows;
    if (!agree
        || (rowsRead == group.rows() && !decoders.stream().allMatch(ChunkDecoder::isExhausted))) {
      throw new ParquetDecodingException("its columns and its footer disagree on the row count");
    }
    return rows;
  }

  @Override
  public void close() throws IOException {
    streams.forEach(PageStream::close);
    file.close();
  }
}
