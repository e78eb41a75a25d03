package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.encoding.Codecs;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Encodes with parquet-java, to the plain and dictionary pages that Spark itself would write. */
final class LibraryEncoder implements RowGroupEncoder {
  /** By default sizes are checked every 100 to 10,000 rows: too seldom when a row has megabytes. */
  private static final ParquetProperties PROPERTIES =
      ParquetProperties.builder()
          .withMinRowCountForPageSizeCheck(1)
          .withMaxRowCountForPageSizeCheck(16)
          .build();

  private record Stores(
      CodecFactory codecs,
      ColumnChunkPageWriteStore pages,
      ColumnWriteStore columns,
      List<ColumnWriter> writers) {}

  private final MessageType schema;
  private final CompressionCodecName codec;
  private @Nullable Stores stores;

  LibraryEncoder(MessageType schema, CompressionCodecName codec) {
    this.schema = schema;
    this.codec = codec;
  }

  private Stores stores() {
    if (stores == null) {
      CodecFactory codecs = Codecs.library();
      ColumnChunkPageWriteStore pages =
          new ColumnChunkPageWriteStore(
              codecs.getCompressor(codec),
              schema,
              PROPERTIES.getAllocator(),
              PROPERTIES.getColumnIndexTruncateLength());
      ColumnWriteStore columns = PROPERTIES.newColumnWriteStore(schema, pages);
      List<ColumnWriter> writers =
          schema.getColumns().stream().map(columns::getColumnWriter).toList();
      stores = new Stores(codecs, pages, columns, writers);
    }
    return stores;
  }

  @Override
  public boolean add(List<Leaf> leaves, int[] rows, int count, boolean startsGroup) {
    Stores open = stores();
    for (int i = 0; i < count; i++) {
      for (int column = 0; column < leaves.size(); column++) {
        Leaf leaf = leaves.get(column);
        for (int entry = leaf.start(rows[i]); entry < leaf.start(rows[i] + 1); entry++) {
          write(leaf, entry, open.writers().get(column));
        }
      }
      open.columns().endRecord();
    }
    return false;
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
    return stores().columns().getAllocatedSize();
  }

  @Override
  public int bytesPerLeaf() {
    return 32 << 10;
  }

  @Override
  public void drainTo(ParquetFileWriter file) throws IOException {
    Stores full = stores();
    stores = null;
    full.columns().flush();
    full.pages().flushToFileWriter(file);
    full.columns().close();
    full.codecs().release();
  }
}
