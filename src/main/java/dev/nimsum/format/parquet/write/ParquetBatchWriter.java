package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.encoding.Encodings;
import dev.nimsum.format.parquet.notes.OutputNotes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.schema.MessageType;

/** Writes one Parquet file, a row group at each {@link #flush}. */
public final class ParquetBatchWriter implements BatchWriter {
  /** Readers share out work by row groups, so even narrow rows must not all land in one. */
  private static final int ROW_GROUP_ROWS = 1 << 21;

  /** Past this, the library's buffers for each column would crowd the rows out of memory. */
  private static final int MOST_LIBRARY_LEAVES = 1000;

  private static final int STREAM_BYTES = 1 << 18;

  /** What the footer keeps of each column chunk, its statistics and indexes included. */
  private static final int CHUNK_BYTES = 1 << 10;

  private final ParquetOutputFile stream;
  private final ParquetFileWriter file;
  private final RowGroupEncoder encoder;
  private final OutputNotes notes;
  private final int leafCount;

  private long bufferedRows;
  private long heldBytes;

  public ParquetBatchWriter(OutputStream out, WriterSettings settings) throws IOException {
    MessageType schema = settings.schema().toParquet();
    notes = settings.notes();
    leafCount = schema.getPaths().size();
    stream = new ParquetOutputFile(out);
    file = stream.start(schema);
    boolean byLibrary =
        settings.encoder() == PageEncoder.LIBRARY
            && settings.encodings() == Encodings.PORTABLE
            && notes.categories().isEmpty()
            && leafCount <= MOST_LIBRARY_LEAVES;
    encoder =
        byLibrary
            ? new LibraryEncoder(schema, settings.codec())
            : new BulkEncoder(schema, settings);
    long categoryBytes =
        notes.categories().values().stream()
            .flatMap(List::stream)
            .mapToLong(name -> name.length() + 32)
            .sum();
    heldBytes = STREAM_BYTES + (long) leafCount * encoder.bytesPerLeaf() + categoryBytes;
  }

  /** Joins files of one schema into one, copying their row groups as bytes. */
  public static void concatenate(
      List<InputFile> parts, OutputStream out, Schema schema, OutputNotes notes)
      throws IOException {
    ParquetOutputFile stream = new ParquetOutputFile(out);
    ParquetFileWriter file = stream.start(schema.toParquet());
    for (InputFile part : parts) {
      file.appendFile(part);
    }
    stream.end(file, notes);
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) throws IOException {
    if (count == 0) {
      return;
    }
    boolean complete = encoder.add(Column.leavesOf(columns), rows, count, bufferedRows == 0);
    bufferedRows += count;
    if (complete || bufferedRows >= ROW_GROUP_ROWS) {
      flush();
    }
  }

  @Override
  public long bufferedBytes() {
    return bufferedRows == 0 ? 0 : encoder.bufferedBytes();
  }

  @Override
  public long heldBytes() {
    return heldBytes;
  }

  @Override
  public void flush() throws IOException {
    if (bufferedRows > 0) {
      file.startBlock(bufferedRows);
      encoder.drainTo(file);
      file.endBlock();
      bufferedRows = 0;
      heldBytes += (long) leafCount * CHUNK_BYTES;
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    stream.end(file, notes);
  }
}
