package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.PageCompressor;
import dev.nimsum.format.parquet.encoding.ValueEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Parquet file, a row group at each {@link #flush}, and copies the chunks that it can.
 */
public final class ParquetBatchWriter implements BatchWriter {
  /** Readers share out work by row groups, so even narrow rows must not all land in one. */
  private static final int ROW_GROUP_ROWS = 1 << 21;

  private static final int STREAM_BYTES = 1 << 18;

  /** About the memory that a leaf takes before it has any value. */
  private static final int LEAF_BYTES = 2 << 10;

  /** What the footer keeps of each column chunk, its statistics and indexes included. */
  private static final int CHUNK_BYTES = 1 << 10;

  /** Each lost bet costs a second decoding, so input with scattered rejects soon gets no more. */
  private static final int MOST_LOST_BETS = 2;

  private final WriterSettings settings;
  private final ParquetOutputFile file;
  private final List<ColumnDescriptor> columns;
  private final PageCompressor compressor;
  private final List<ColumnChunkWriter> chunks = new ArrayList<>();
  private @Nullable ChunkCopier copier;
  private int lostBets;
  private long bufferedRows;
  private long heldBytes = STREAM_BYTES;

  public ParquetBatchWriter(OutputStream out, WriterSettings settings) throws IOException {
    this.settings = settings;
    file = new ParquetOutputFile(out, settings.schema());
    columns = settings.schema().toParquet().getColumns();
    compressor = new PageCompressor(settings.codec());
    for (ColumnDescriptor leaf : columns) {
      List<String> categories = categories(leaf);
      ValueEncoder encoder =
          ValueEncoder.of(leaf.getPrimitiveType(), categories, settings.encodings(), compressor);
      chunks.add(new ColumnChunkWriter(leaf, encoder, compressor));
      heldBytes += LEAF_BYTES;
      heldBytes +=
          categories == null ? 0 : categories.stream().mapToLong(name -> name.length() + 32).sum();
    }
  }

  private @Nullable List<String> categories(ColumnDescriptor leaf) {
    return settings.notes().categories().get(leaf.getPath()[0]);
  }

  @Override
  public void write(List<Column> batch, int[] rows, int count) throws IOException {
    if (count == 0) {
      return;
    }
    List<Leaf> leaves = Column.leavesOf(batch);
    if (bufferedRows == 0 && lostBets < MOST_LOST_BETS) {
      copier =
          ChunkCopier.start(leaves, count, settings, leaf -> categories(columns.get(leaf)) == null);
    }
    if (copier != null && !copier.follow(leaves, count)) {
      stopCopying(copier);
    }
    for (int i = 0; i < chunks.size(); i++) {
      if (copier == null || !copier.copies(i)) {
        chunks.get(i).add(leaves.get(i), rows, count);
      }
    }
    bufferedRows += count;
    if ((copier != null && copier.isComplete()) || bufferedRows >= ROW_GROUP_ROWS) {
      flush();
    }
  }

  private void stopCopying(ChunkCopier lost) throws IOException {
    copier = null;
    lostBets++;
    lost.replay(chunks);
  }

  @Override
  public long bufferedBytes() {
    if (bufferedRows == 0) {
      return 0;
    }
    long bytes = compressor.bufferedBytes() + (copier == null ? 0 : copier.wastedBytes());
    for (ColumnChunkWriter chunk : chunks) {
      bytes += chunk.bufferedBytes();
    }
    return bytes;
  }

  @Override
  public long heldBytes() {
    return heldBytes;
  }

  @Override
  public void flush() throws IOException {
    if (bufferedRows == 0) {
      return;
    }
    if (copier != null && !copier.isComplete()) {
      stopCopying(copier);
    }
    file.writer.startBlock(bufferedRows);
    for (int i = 0; i < chunks.size(); i++) {
      if (copier != null && copier.copies(i)) {
        copier.copy(i, columns.get(i), file.writer);
      } else {
        chunks.get(i).drainTo(file.writer);
      }
    }
    file.writer.endBlock();
    copier = null;
    compressor.release();
    bufferedRows = 0;
    heldBytes += (long) chunks.size() * CHUNK_BYTES;
  }

  @Override
  public void close() throws IOException {
    flush();
    file.end(settings.notes());
  }
}
