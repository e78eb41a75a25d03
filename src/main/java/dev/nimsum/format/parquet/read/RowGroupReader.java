package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Origin;
import dev.nimsum.format.parquet.encoding.UnsupportedFeature;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row group in batches. The footer's averages give their rows; as a dictionary or a few
 * long rows can belie those, each leaf also has a budget for the expanded size of its values.
 */
final class RowGroupReader implements BatchReader {
  private static final int BATCH_ROWS = 4096;
  private static final int BATCH_ENTRIES = 1 << 15;
  private static final int BATCH_BYTES = 1 << 21;
  private static final int LEAF_BUDGET = 1 << 22;
  private static final int ALL_BUDGETS = 1 << 25;

  private final RowGroup group;
  private final Closeable file;
  private final List<Column> columns;
  private final List<Leaf> leaves;
  private final List<PageStream> streams = new ArrayList<>();
  private final List<PageDecoder> pages = new ArrayList<>();
  private final List<ColumnChunkReader> decoders = new ArrayList<>();
  private final int batchRows;
  private long rowsRead;
  private @Nullable KeptGroup kept;

  /** Gives the pages of a leaf that may take up so many bytes. */
  interface Streams {
    PageStream open(int leaf, boolean holdsLongs, int budget);
  }

  static RowGroupReader open(RowGroup group, FSDataInputStream input) {
    GroupFile file = new GroupFile(group, input);
    RowGroupReader reader =
        new RowGroupReader(
            group,
            file,
            (leaf, holdsLongs, budget) -> {
              RowGroup.Chunk chunk = group.chunks().get(leaf);
              return new PageStream(file, chunk, holdsLongs, file.readAhead(chunk, budget));
            });
    if (group.chunks().stream().allMatch(chunk -> chunk.metadata() != null)) {
      reader.kept = new KeptGroup(group, reader.streams);
    }
    return reader;
  }

  RowGroupReader(RowGroup group, Closeable file, Streams source) {
    this.group = group;
    this.file = file;
    columns = group.schema().newColumns();
    leaves = Column.leavesOf(columns);
    MessageType schema = group.schema().toParquet();
    List<ColumnDescriptor> descriptors = schema.getColumns();
    int budget = Math.min(LEAF_BUDGET, ALL_BUDGETS / Math.max(1, leaves.size()));
    long mostEntries = 1;
    long bytes = 1;
    for (int i = 0; i < leaves.size(); i++) {
      RowGroup.Chunk chunk = group.chunks().get(i);
      Leaf leaf = leaves.get(i);
      ColumnDescriptor column = descriptors.get(i);
      streams.add(source.open(i, leaf.type() == PrimitiveTypeName.INT64, budget));
      pages.add(new PageDecoder(streams.get(i), column.getPrimitiveType(), chunk.entries(), leaf));
      decoders.add(
          new ColumnChunkReader(pages.get(i), chunk, leaf, listLevels(schema, column), budget));
      mostEntries = Math.max(mostEntries, chunk.entries());
      bytes += Math.max(chunk.unpackedLength(), chunk.entries() * Long.BYTES);
    }
    double share = Math.min((double) BATCH_BYTES / bytes, (double) BATCH_ENTRIES / mostEntries);
    batchRows = (int) Math.max(1, Math.min(BATCH_ROWS, share * group.rows()));
  }

  private static int[] listLevels(MessageType schema, ColumnDescriptor column) {
    int[] levels = new int[column.getMaxRepetitionLevel() + 1];
    for (int depth = column.getPath().length; depth > 0 && levels.length > 1; depth--) {
      String[] path = Arrays.copyOf(column.getPath(), depth);
      if (schema.getType(path).isRepetition(Type.Repetition.REPEATED)) {
        levels[schema.getMaxRepetitionLevel(path)] = schema.getMaxDefinitionLevel(path);
      }
    }
    return levels;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (kept != null && rowsRead > 0) {
      kept.endOffer();
    }
    if (rowsRead == group.rows()) {
      return null;
    }
    Origin origin =
        Origin.consecutive(group.file(), Origin.Unit.ROW, group.rowsBefore() + rowsRead + 1);
    try {
      return new Batch(group.schema(), columns, decode(), origin, Map.of());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (UnsupportedFeature e) {
      throw e.in(origin.source());
    } catch (IOException | RuntimeException e) {
      throw ParquetFile.damaged(origin.source() + ", near " + origin.describe(0) + ",", e);
    }
  }

  private int decode() throws IOException {
    int rows = (int) Math.min(batchRows, group.rows() - rowsRead);
    int tightest = 0;
    for (int i = 0; i < decoders.size(); i++) {
      int read = decoders.get(i).read(rows);
      if (read < rows) {
        rows = read;
        tightest = i;
      }
    }
    requireAgreement(rows > 0);
    rowsRead += rows;
    for (ColumnChunkReader decoder : decoders) {
      decoder.holdBack(rows);
      requireAgreement(rowsRead < group.rows() || decoder.isExhausted());
    }
    // If the tightest leaf goes first, the others decode no rows that they must hold back.
    Collections.swap(decoders, 0, tightest);
    if (kept != null) {
      offerChunks(kept);
    }
    return rows;
  }

  private void offerChunks(KeptGroup stored) {
    stored.advanceTo(rowsRead);
    for (int i = 0; i < leaves.size(); i++) {
      PageDecoder read = pages.get(i);
      leaves
          .get(i)
          .setProvenance(
              new ChunkProgress(
                  stored, i, rowsRead, read.nulls, read.encodings(), read.isRegular()));
    }
  }

  private static void requireAgreement(boolean agree) {
    if (!agree) {
      throw new ParquetDecodingException("its columns and its footer disagree on the row count");
    }
  }

  @Override
  public void close() throws IOException {
    if (kept != null) {
      kept.endReading();
    }
    streams.forEach(PageStream::close);
    file.close();
  }
}
