package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.PageCompressor;
import dev.nimsum.format.parquet.encoding.ValueEncoder;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Encodes a row group column by column and page by page, or copies the chunks that it can. */
final class BulkEncoder implements RowGroupEncoder {
  /** Each lost bet costs a second reading, so input with scattered rejects soon gets no more. */
  private static final int MOST_LOST_BETS = 2;

  private final List<ColumnDescriptor> columns;
  private final WriterSettings settings;
  private final PageCompressor compressor;
  private final List<ColumnChunkWriter> chunks;

  private @Nullable ChunkCopier copier;
  private int lostBets;

  BulkEncoder(MessageType schema, WriterSettings settings) {
    this.settings = settings;
    columns = schema.getColumns();
    compressor = new PageCompressor(settings.codec());
    chunks =
        columns.stream()
            .map(leaf -> new ColumnChunkWriter(leaf, encoder(leaf), compressor))
            .toList();
  }

  private ValueEncoder encoder(ColumnDescriptor leaf) {
    return ValueEncoder.of(
        leaf.getPrimitiveType(), categories(leaf), settings.encodings(), compressor);
  }

  private @Nullable List<String> categories(ColumnDescriptor leaf) {
    return settings.notes().categories().get(leaf.getPath()[0]);
  }

  @Override
  public int bytesPerLeaf() {
    return 2 << 10;
  }

  @Override
  public boolean add(List<Leaf> leaves, int[] rows, int count, boolean startsGroup)
      throws IOException {
    if (startsGroup && lostBets < MOST_LOST_BETS) {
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
    return copier != null && copier.isComplete();
  }

  private void stopCopying(ChunkCopier lost) throws IOException {
    copier = null;
    lostBets++;
    lost.replay(chunks);
  }

  @Override
  public long bufferedBytes() {
    long bytes = compressor.bufferedBytes();
    for (ColumnChunkWriter chunk : chunks) {
      bytes += chunk.bufferedBytes();
    }
    return bytes;
  }

  @Override
  public void drainTo(ParquetFileWriter file) throws IOException {
    if (copier != null && !copier.isComplete()) {
      stopCopying(copier);
    }
    for (int i = 0; i < chunks.size(); i++) {
      if (copier != null && copier.copies(i)) {
        copier.copy(i, columns.get(i), file);
      } else {
        chunks.get(i).drainTo(file);
      }
    }
    copier = null;
    compressor.release();
  }
}
