package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * A row group with all that its footer says of it, so that tasks read no footers.
 *
 * @param rowsBefore the rows of the file's earlier groups
 * @param chunks one for each leaf of the schema
 */
public record RowGroup(String file, Schema schema, long rowsBefore, long rows, List<Chunk> chunks)
    implements Split {

  /** A column chunk. Its rows are cut off after {@code longestRow} entries. */
  public record Chunk(
      long offset,
      long length,
      long unpackedLength,
      long entries,
      CompressionCodecName codec,
      int longestRow)
      implements Serializable {}

  /** Repeats pack into almost nothing, but each is still a value to evaluate and write. */
  @Override
  public long bytes() {
    return chunks.stream().mapToLong(chunk -> Math.max(chunk.length(), chunk.entries())).sum();
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    Path path = new Path(file);
    FileSystem files = path.getFileSystem(configuration);
    RowGroupReader reader = new RowGroupReader(this, files.open(path));
    // Over a network, fetching a chunk twice costs more than encoding it.
    return Locations.isLocal(path) ? reader.offerChunks(files) : reader;
  }
}
