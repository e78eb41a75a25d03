package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * A row group with all that its footer says of it, so that tasks read no footers.
 *
 * @param rowsBefore the rows of the file's earlier groups
 * @param chunks one for each leaf of the schema
 */
public record RowGroup(String file, Schema schema, long rowsBefore, long rows, List<Chunk> chunks)
    implements Split {

  /** A smaller copy would make a row group that is too small. */
  private static final long SMALLEST_TO_COPY = 2 << 20;

  /**
   * A column chunk. Its rows are cut off after {@code longestRow} entries.
   *
   * @param metadata null unless the row group {@linkplain #isWorthCopying is worth copying}
   */
  public record Chunk(
      long offset,
      long length,
      long unpackedLength,
      long entries,
      CompressionCodecName codec,
      int longestRow,
      @Nullable ChunkMetadata metadata)
      implements Serializable {
    /** Its first bytes, which are not to be copied. */
    Chunk cutTo(long bytes) {
      return new Chunk(offset, bytes, unpackedLength, entries, codec, longestRow, null);
    }
  }

  static boolean isWorthCopying(BlockMetaData stored) {
    long bytes =
        stored.getColumns().stream()
            .mapToLong(chunk -> work(chunk.getTotalSize(), chunk.getValueCount()))
            .sum();
    return bytes >= SMALLEST_TO_COPY;
  }

  /** Repeats pack into almost nothing, but each is still a value to evaluate and write. */
  private static long work(long bytes, long entries) {
    return Math.max(bytes, entries);
  }

  @Override
  public long bytes() {
    return chunks.stream().mapToLong(chunk -> work(chunk.length(), chunk.entries())).sum();
  }

  @Override
  public RowGroup narrowedTo(Set<String> columns) {
    List<Type> fields =
        schema.fields().stream().filter(f -> columns.contains(f.getName())).toList();
    List<String[]> paths = schema.toParquet().getPaths();
    List<Chunk> kept =
        IntStream.range(0, chunks.size())
            .filter(leaf -> columns.contains(paths.get(leaf)[0]))
            .mapToObj(chunks::get)
            .toList();
    return kept.isEmpty() ? this : new RowGroup(file, new Schema(fields), rowsBefore, rows, kept);
  }

  /** The chunks at these places, as the leaves of a schema that has their levels and types. */
  public RowGroup as(Schema other, List<Integer> places) {
    return new RowGroup(file, other, rowsBefore, rows, places.stream().map(chunks::get).toList());
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    Path path = new Path(file);
    return open(path.getFileSystem(configuration).open(path));
  }

  /** The reader closes the {@code input}, which is this group's file. */
  public BatchReader open(FSDataInputStream input) {
    return RowGroupReader.open(this, input);
  }
}
