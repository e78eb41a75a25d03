package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.LittleEndian;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.notes.LogicalTypes;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.format.parquet.notes.StoredField;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;

/** Presents a stream that is already open as the file that parquet-java expects to create. */
public final class ParquetOutputFile extends PositionOutputStream implements OutputFile {
  /** Longer bounds are shortened, so that long texts do not swell the footer. */
  private static final int STATISTICS_BYTES = 256;

  final ParquetFileWriter writer;
  private final OutputStream file;
  private final boolean needsMending;
  private OutputStream target;
  private long position;

  /** Starts a file whose pages carry checksums. */
  ParquetOutputFile(OutputStream out, Schema fields) throws IOException {
    file = new BufferedOutputStream(out, 1 << 17);
    target = file;
    MessageType schema = fields.toParquet();
    needsMending =
        ExtendedType.isIn(schema, type -> type != ExtendedType.PLAIN)
            || schema.getColumns().stream()
                .map(column -> column.getPrimitiveType().getLogicalTypeAnnotation())
                .anyMatch(IntervalLogicalTypeAnnotation.class::isInstance);
    writer =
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
  }

  /** Joins files of one schema into one, copying their row groups as bytes. */
  public static void concatenate(
      List<Path> parts, Configuration hadoop, OutputStream out, Schema schema, OutputNotes notes)
      throws IOException {
    ParquetOutputFile joined = new ParquetOutputFile(out, schema);
    for (Path part : parts) {
      joined.writer.appendFile(HadoopInputFile.fromPath(part, hadoop));
    }
    joined.end(notes);
  }

  /** Writes the footer, and closes the stream. */
  void end(OutputNotes notes) throws IOException {
    if (!needsMending && notes.fields().isEmpty()) {
      writer.end(notes.keys());
      return;
    }
    // parquet-java writes all that follows the last row group into memory, and closes that.
    ByteArrayOutputStream tail = new ByteArrayOutputStream();
    target = tail;
    writer.end(notes.keys());
    target = file;
    writeMended(tail.toByteArray(), notes);
    close();
  }

  @Override
  public void close() throws IOException {
    target.close();
  }

  private void writeMended(byte[] bytes, OutputNotes notes) throws IOException {
    int end = bytes.length - Integer.BYTES - ParquetFileWriter.MAGIC.length;
    int start = end - LittleEndian.getInt(bytes, end);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, end - start));
    LogicalTypes.putBack(footer, notes.logicalTypes());
    if (!notes.fields().isEmpty()) {
      StoredField.putAll(notes.fields(), footer);
    }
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
