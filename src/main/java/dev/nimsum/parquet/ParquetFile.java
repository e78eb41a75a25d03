package dev.nimsum.parquet;

import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** What a Parquet file's footer says: its schema, its row groups and its calendar. */
public final class ParquetFile {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int TAIL = Integer.BYTES + MAGIC.length();

  private final String name;
  private final Schema schema;
  private final Calendar calendar;
  private final List<RowGroup> rowGroups = new ArrayList<>();

  /**
   * Reads the footer, or returns null if the file does not start as Parquet does.
   *
   * @param shared gives one instance for all equal schemas
   * @param longestRows by column name, the entries after which a row may be cut off
   */
  public static @Nullable ParquetFile read(
      FileStatus status,
      FSDataInputStream input,
      UnaryOperator<Schema> shared,
      Function<Schema, ToIntFunction<String>> longestRows)
      throws IOException {
    String name = Locations.display(status.getPath());
    long length = status.getLen();
    String start = length < MAGIC.length() ? "" : text(read(input, 0, MAGIC.length()), 0);
    if (start.equals(ENCRYPTED_MAGIC) && text(read(input, length - 4, 4), 0).equals(start)) {
      throw new UsageException(
          name + " is encrypted Parquet; give it to Spark as a table and use --input-table");
    }
    if (!start.equals(MAGIC)) {
      return null;
    }
    try {
      return new ParquetFile(
          status.getPath().toString(), footer(name, input, length), shared, longestRows);
    } catch (ParquetDecodingException e) {
      throw damaged(name, e);
    }
  }

  /** All that the footer says of each row group, which is more than a split carries. */
  static List<BlockMetaData> blocks(String file, FileSystem files) throws IOException {
    Path path = new Path(file);
    try (FSDataInputStream input = files.open(path)) {
      return footer(file, input, files.getFileStatus(path).getLen()).getBlocks();
    }
  }

  private static ParquetMetadata footer(String name, FSDataInputStream input, long length)
      throws IOException {
    byte[] tail = read(input, Math.max(0, length - TAIL), (int) Math.min(length, TAIL));
    if (length < TAIL + MAGIC.length() || !text(tail, Integer.BYTES).equals(MAGIC)) {
      throw new UsageException(
          name + " is cut off: it starts as Parquet but has no footer. Copy or write it again");
    }
    int footerLength = Bytes.getInt(tail, 0);
    if (footerLength < 0 || footerLength > length - TAIL) {
      throw new ParquetDecodingException("its footer is longer than the file");
    }
    byte[] footer = read(input, length - TAIL - footerLength, footerLength);
    try {
      return new ParquetMetadataConverter()
          .fromParquetMetadata(Util.readFileMetaData(new ByteArrayInputStream(footer)));
    } catch (IOException | RuntimeException e) {
      throw new ParquetDecodingException("its footer cannot be read", e);
    }
  }

  private ParquetFile(
      String name,
      ParquetMetadata metadata,
      UnaryOperator<Schema> shared,
      Function<Schema, ToIntFunction<String>> longestRows) {
    this.name = name;
    schema = shared.apply(new Schema(metadata.getFileMetaData().getSchema().getFields()));
    Map<String, String> keys = metadata.getFileMetaData().getKeyValueMetaData();
    calendar = Calendar.of(schema, keys);
    int leaves = metadata.getFileMetaData().getSchema().getPaths().size();
    ToIntFunction<String> longestRow = longestRows.apply(schema);
    long rowsBefore = 0;
    for (BlockMetaData block : metadata.getBlocks()) {
      if (block.getRowCount() < 0 || block.getColumns().size() != leaves) {
        throw new ParquetDecodingException("a row group does not fit the schema");
      }
      List<RowGroup.Chunk> chunks = new ArrayList<>();
      for (ColumnChunkMetaData chunk : block.getColumns()) {
        chunks.add(
            new RowGroup.Chunk(
                chunk.getStartingPos(),
                chunk.getTotalSize(),
                chunk.getTotalUncompressedSize(),
                Math.max(0, chunk.getValueCount()),
                chunk.getCodec(),
                longestRow.applyAsInt(chunk.getPath().toArray()[0])));
      }
      if (block.getRowCount() > 0) {
        rowGroups.add(new RowGroup(name, schema, rowsBefore, block.getRowCount(), chunks));
      }
      rowsBefore += block.getRowCount();
    }
  }

  public String name() {
    return name;
  }

  public Schema schema() {
    return schema;
  }

  public Calendar calendar() {
    return calendar;
  }

  /** A split for each row group that has rows. */
  public List<Split> splits() {
    return List.copyOf(rowGroups);
  }

  static UsageException damaged(String place, Exception cause) {
    String detail = cause instanceof ParquetDecodingException ? ": " + cause.getMessage() : "";
    return new UsageException(
        place + " is damaged Parquet" + detail + ". Copy or write the file again", cause);
  }

  private static byte[] read(FSDataInputStream input, long offset, int length) throws IOException {
    byte[] bytes = new byte[length];
    input.readFully(offset, bytes);
    return bytes;
  }

  private static String text(byte[] bytes, int from) {
    return new String(bytes, from, bytes.length - from, StandardCharsets.ISO_8859_1);
  }
}
