package dev.nimsum.parquet;

import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** Encodes a row group column by column and page by page. */
final class BulkEncoder implements RowGroupEncoder {
  private final PageCompressor compressor;
  private final List<ChunkEncoder> chunks;

  BulkEncoder(MessageType schema, CompressionCodecName codec) {
    compressor = new PageCompressor(codec);
    chunks = schema.getColumns().stream().map(leaf -> new ChunkEncoder(leaf, compressor)).toList();
  }

  @Override
  public void add(List<Leaf> leaves, int[] rows, int count) throws IOException {
    for (int i = 0; i < chunks.size(); i++) {
      chunks.get(i).add(leaves.get(i), rows, count);
    }
  }

  @Override
  public long bufferedBytes() {
    long bytes = 0;
    for (ChunkEncoder chunk : chunks) {
      bytes += chunk.bufferedBytes();
    }
    return bytes;
  }

  @Override
  public void drainTo(ParquetFileWriter file) throws IOException {
    for (ChunkEncoder chunk : chunks) {
      chunk.drainTo(file);
    }
    compressor.release();
  }
}
