package dev.nimsum.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** Presents a stream that is already open as the file that parquet-java expects to create. */
final class StreamFile extends DelegatingPositionOutputStream implements OutputFile {
  /** Longer bounds are shortened, so that long texts do not swell the footer. */
  private static final int STATISTICS_BYTES = 256;

  private long position;

  private StreamFile(OutputStream out) {
    super(new BufferedOutputStream(out, 1 << 17));
  }

  /** Starts a file whose pages carry checksums. */
  static ParquetFileWriter start(OutputStream out, MessageType schema) throws IOException {
    ParquetFileWriter file =
        new ParquetFileWriter(
            new StreamFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            /* rowGroupSize= */ 0,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            STATISTICS_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    file.start();
    return file;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void write(int value) throws IOException {
    super.write(value);
    position++;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    super.write(bytes, from, length);
    position += length;
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    return this;
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return this;
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }
}
