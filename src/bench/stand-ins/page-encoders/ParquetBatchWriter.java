package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.Codecs;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;

/** Has parquet-java encode the pages, value by value. */
public final class ParquetBatchWriter implements BatchWriter {
  private static final ParquetProperties PROPERTIES = ParquetProperties.builder().build();

  private final CodecFactory codecs = Codecs.library();
  private final WriterSettings settings;
  private final ParquetOutputFile file;
  private ColumnChunkPageWriteStore pages;
  private ColumnWriteStore store;
  private List<ColumnWriter> writers;
  private long bufferedRows;

  public ParquetBatchWriter(OutputStream out, WriterSettings settings) throws IOException {
    this.settings = settings;
    file = new ParquetOutputFile(out, settings.schema());
    startRowGroup();
  }

  private void startRowGroup() {
    MessageType schema = settings.schema().toParquet();
    pages =
        new ColumnChunkPageWriteStore(
            codecs.getCompressor(settings.codec()),
            schema,
            PROPERTIES.getAllocator(),
            PROPERTIES.getColumnIndexTruncateLength());
    store = PROPERTIES.newColumnWriteStore(schema, pages);
    writers = schema.getColumns().stream().map(store::getColumnWriter).toList();
    bufferedRows = 0;
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) {
    List<Leaf> leaves = Column.leavesOf(columns);
    for (int i = 0; i < count; i++) {
      for (int column = 0; column < leaves.size(); column++) {
        Leaf leaf = leaves.get(column);
        for (int entry = leaf.start(rows[i]); entry < leaf.start(rows[i] + 1); entry++) {
          write(leaf, entry, writers.get(column));
        }
      }
      store.endRecord();
    }
    bufferedRows += count;
  }

  private static void write(Leaf leaf, int entry, ColumnWriter writer) {
    int repetition = leaf.maxRepetition() == 0 ? 0 : leaf.repetitions()[entry];
    int definition = leaf.definitions()[entry];
    if (!leaf.isPresent(entry)) {
      writer.writeNull(repetition, definition);
      return;
    }
    long value = leaf.values()[entry];
    switch (leaf.type()) {
      case INT64 -> writer.write(value, repetition, definition);
      case INT32 -> writer.write((int) value, repetition, definition);
      case BOOLEAN -> writer.write(value != 0, repetition, definition);
      case FLOAT -> writer.write(Float.intBitsToFloat((int) value), repetition, definition);
      case DOUBLE -> writer.write(Double.longBitsToDouble(value), repetition, definition);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 ->
          writer.write(
              Binary.fromReusedByteArray(leaf.heap(), Leaf.offset(value), Leaf.length(value)),
              repetition,
              definition);
    }
  }

  @Override
  public long bufferedBytes() {
    return bufferedRows == 0 ? 0 : store.getAllocatedSize();
  }

  @Override
  public void flush() throws IOException {
    if (bufferedRows > 0) {
      file.writer.startBlock(bufferedRows);
      store.flush();
      pages.flushToFileWriter(file.writer);
      store.close();
      file.writer.endBlock();
      startRowGroup();
    }
  }

  @Override
  public void close() throws IOException {
    flush();
    file.end(settings.notes());
    codecs.release();
  }
}
