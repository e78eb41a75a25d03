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
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Presents a stream that is already open as the file that parquet-java expects to create. */
final class ParquetOutputFile extends DelegatingPositionOutputStream implements OutputFile {
  /** Longer bounds are shortened, so that long texts do not swell the footer. */
  private static final int STATISTICS_BYTES = 256;

  private long position;
  private boolean needsMending;
  private Map<Integer, String> logicalTypes = Map.of();

  /** Holds what is written after the last row group, if the footer needs mending. */
  private @Nullable ByteArrayOutputStream tail;

  ParquetOutputFile(OutputStream out) {
    super(new BufferedOutputStream(out, 1 << 17));
  }

  /** Starts a file whose pages carry checksums. */
  ParquetFileWriter start(MessageType schema) throws IOException {
    needsMending =
        ExtendedType.isIn(schema, type -> type != ExtendedType.PLAIN)
            || schema.getColumns().stream()
                .map(column -> column.getPrimitiveType().getLogicalTypeAnnotation())
                .anyMatch(IntervalLogicalTypeAnnotation.class::isInstance);
    ParquetFileWriter file =
        new ParquetFileWriter(
            this,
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

  /** Writes the footer, and closes the stream. */
  void end(ParquetFileWriter file, OutputNotes notes) throws IOException {
    logicalTypes = notes.logicalTypes();
    tail = needsMending ? new ByteArrayOutputStream() : null;
    file.end(notes.keys());
  }

  @Override
  public void close() throws IOException {
    ByteArrayOutputStream held = tail;
    tail = null;
    if (held != null) {
      writeMended(held.toByteArray());
    }
    super.close();
  }

  private void writeMended(byte[] bytes) throws IOException {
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
    if (tail == null) {
      super.write(value);
    } else {
      tail.write(value);
    }
    position++;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    if (tail == null) {
      super.write(bytes, from, length);
    } else {
      tail.write(bytes, from, length);
    }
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
