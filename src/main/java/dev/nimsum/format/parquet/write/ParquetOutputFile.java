package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.LittleEndian;
import dev.nimsum.format.parquet.notes.LogicalTypes;
import dev.nimsum.format.parquet.notes.OutputNotes;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;

/** Presents a stream that is already open as the file that parquet-java expects to create. */
final class ParquetOutputFile extends PositionOutputStream implements OutputFile {
  /** Longer bounds are shortened, so that long texts do not swell the footer. */
  private static final int STATISTICS_BYTES = 256;

  private final OutputStream file;
  private OutputStream target;
  private long position;
  private boolean needsMending;

  ParquetOutputFile(OutputStream out) {
    file = new BufferedOutputStream(out, 1 << 17);
    target = file;
  }

  /** Starts a file whose pages carry checksums. */
  ParquetFileWriter start(MessageType schema) throws IOException {
    needsMending =
        ExtendedType.isIn(schema, type -> type != ExtendedType.PLAIN)
            || schema.getColumns().stream()
                .map(column -> column.getPrimitiveType().getLogicalTypeAnnotation())
                .anyMatch(IntervalLogicalTypeAnnotation.class::isInstance);
    ParquetFileWriter writer =
        new ParquetFileWriter(
            this,
            schema,
            ParquetFileWriter.Mode.CREATE,
            /* rowGroupSize= */ 0,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            STATISTICS_BYTES,
            /* pageWriteChecksumEnabled= */ true);
    writer.start();
    return writer;
  }

  /** Writes the footer, and closes the stream. */
  void end(ParquetFileWriter writer, OutputNotes notes) throws IOException {
    if (!needsMending) {
      writer.end(notes.keys());
      return;
    }
    // parquet-java writes all that follows the last row group into memory, and closes that.
    ByteArrayOutputStream tail = new ByteArrayOutputStream();
    target = tail;
    writer.end(notes.keys());
    target = file;
    writeMended(tail.toByteArray(), notes.logicalTypes());
    close();
  }

  @Override
  public void close() throws IOException {
    target.close();
  }

  private void writeMended(byte[] bytes, Map<Integer, String> logicalTypes) throws IOException {
    int end = bytes.length - Integer.BYTES - ParquetFileWriter.MAGIC.length;
    int start = end - LittleEndian.getInt(bytes, end);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, end - start));
    LogicalTypes.putBack(footer, logicalTypes);
    write(bytes, 0, start);
    long before = position;
    Util.writeFileMetaData(footer, this);
    LittleEndian.setInt(bytes, end, Math.toIntExact(position - before));
    write(bytes, end, bytes.length - end);
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void write(int value) throws IOException {
    target.write(value);
    position++;
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    target.write(bytes, from, length);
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
