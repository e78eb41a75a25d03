package dev.nimsum.parquet;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.InputFile;

/** Writes one Parquet file, a row group at each {@link #flush}. */
public final class ParquetBatchWriter implements BatchWriter {
  /** Readers share out work by row groups, so even narrow rows must not all land in one. */
  private static final int ROW_GROUP_ROWS = 1 << 21;

  private final StreamFile stream;
  private final ParquetFileWriter file;
  private final RowGroupEncoder encoder;
  private final Calendar calendar;
  private final List<Leaf> leaves = new ArrayList<>();
  private long bufferedRows;

  /** With {@code inBulk} the pages are encoded here; without, by parquet-java, value by value. */
  public ParquetBatchWriter(
      OutputStream out,
      Schema schema,
      Calendar calendar,
      CompressionCodecName codec,
      boolean inBulk)
      throws IOException {
    this.calendar = calendar;
    stream = new StreamFile(out);
    file = stream.start(schema.toParquet());
    encoder =
        inBulk
            ? new BulkEncoder(schema.toParquet(), codec)
            : new LibraryEncoder(schema.toParquet(), codec);
  }

  /** Joins files of one schema into one, copying their row groups as bytes. */
  public static void concatenate(
      List<InputFile> parts, OutputStream out, Schema schema, Calendar calendar)
      throws IOException {
    StreamFile stream = new StreamFile(out);
    ParquetFileWriter file = stream.start(schema.toParquet());
    for (InputFile part : parts) {
      file.appendFile(part);
    }
    stream.end(file, calendar);
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) throws IOException {
    if (count == 0) {
      return;
    }
    leaves.clear();
    columns.forEach(column -> leaves.addAll(column.leaves()));
    boolean complete = encoder.add(leaves, rows, count, bufferedRows == 0);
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
  public void flush() throws IOException {
    if (bufferedRows > 0) {
      file.startBlock(bufferedRows);
      encoder.drainTo(file);
      file.endBlock();
      bufferedRows = 0;
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    stream.end(file, calendar);
  }
}
