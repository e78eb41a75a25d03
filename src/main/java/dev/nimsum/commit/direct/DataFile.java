package dev.nimsum.commit.direct;

import dev.nimsum.batch.LittleEndian;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.WrittenFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * A file that a task has written, with all that a table's log says of one.
 *
 * @param name relative to the table's data folder
 * @param partition the {@link PartitionValue}s by their columns, without those that are null
 * @param rowGroups the offset of each
 * @param leaves in the order of the file's schema
 */
public record DataFile(
    String name,
    long bytes,
    long rows,
    Map<String, Object> partition,
    List<Long> rowGroups,
    List<LeafStatistics> leaves) {
  private static final int TAIL = Integer.BYTES + ParquetFileWriter.MAGIC.length;

  static DataFile read(StoredPath folder, WrittenFile file, Map<String, Object> partition)
      throws IOException {
    ParquetMetadata footer = footer(folder.child(file.name()), file.bytes());
    List<BlockMetaData> groups = footer.getBlocks();
    return new DataFile(
        file.name(),
        file.bytes(),
        groups.stream().mapToLong(BlockMetaData::getRowCount).sum(),
        partition,
        groups.stream().map(BlockMetaData::getStartingPos).toList(),
        IntStream.range(0, footer.getFileMetaData().getSchema().getColumns().size())
            .mapToObj(leaf -> LeafStatistics.of(footer, leaf))
            .toList());
  }

  /** The leaf with this path, or the first inside the field that has it. */
  public LeafStatistics firstLeafIn(List<String> path) {
    return leaves.stream()
        .filter(leaf -> Collections.indexOfSubList(leaf.path(), path) == 0)
        .findFirst()
        .orElseThrow();
  }

  private static ParquetMetadata footer(StoredPath file, long bytes) throws IOException {
    try (FSDataInputStream in = file.fileSystem().open(file.path())) {
      byte[] tail = new byte[TAIL];
      in.readFully(bytes - TAIL, tail);
      byte[] footer = new byte[LittleEndian.getInt(tail, 0)];
      in.readFully(bytes - TAIL - footer.length, footer);
      return new ParquetMetadataConverter()
          .readParquetMetadata(
              new ByteArrayInputStream(footer), ParquetMetadataConverter.NO_FILTER);
    }
  }
}
