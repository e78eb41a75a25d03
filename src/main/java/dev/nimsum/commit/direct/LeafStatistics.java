package dev.nimsum.commit.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.write.FloatBounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * What a data file's footer tells of one leaf. What it does not tell is null: a chunk that was
 * copied from the input has only the statistics that its first writer gave it.
 *
 * @param path as the file has it, like the id in the {@code type}
 * @param entries its values and nulls
 * @param least a Java number, {@code Boolean}, {@code String} or {@code ByteBuffer}; never NaN
 */
public record LeafStatistics(
    List<String> path,
    PrimitiveType type,
    long bytes,
    long entries,
    @Nullable Long nulls,
    @Nullable Long nans,
    @Nullable Object least,
    @Nullable Object largest) {

  static LeafStatistics of(ParquetMetadata footer, int leaf) {
    ColumnChunkMetaData first = footer.getBlocks().get(0).getColumns().get(leaf);
    PrimitiveType type = first.getPrimitiveType();
    Statistics<?> all = Statistics.createStats(type);
    long bytes = 0;
    long entries = 0;
    boolean countsNulls = true;
    boolean isBounded = true;
    for (BlockMetaData group : footer.getBlocks()) {
      ColumnChunkMetaData chunk = group.getColumns().get(leaf);
      Statistics<?> own = chunk.getStatistics();
      bytes += chunk.getTotalSize();
      entries += chunk.getValueCount();
      countsNulls &= own.isNumNullsSet();
      isBounded &= own.hasNonNullValue() || own.getNumNulls() == chunk.getValueCount();
      all.mergeStatistics(own);
    }
    Long nulls = countsNulls ? all.getNumNulls() : null;
    FloatBounds floats = FloatBounds.noted(leaf, footer.getFileMetaData().getKeyValueMetaData());
    Object least = null;
    Object largest = null;
    if (floats != null && floats.least() <= floats.largest()) {
      least = narrowed(type, floats.least());
      largest = narrowed(type, floats.largest());
    } else if (floats == null && isBounded && all.hasNonNullValue()) {
      least = plain(type, all.genericGetMin());
      largest = plain(type, all.genericGetMax());
    }
    return new LeafStatistics(
        List.of(first.getPath().toArray()),
        type,
        bytes,
        entries,
        nulls,
        floats == null ? null : floats.nans(),
        least,
        largest);
  }

  private static Object narrowed(PrimitiveType type, double value) {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT) {
      return (float) value;
    }
    return value;
  }

  /** Null for text that is not UTF-8, since a string would sort otherwise than its bytes. */
  private static @Nullable Object plain(PrimitiveType type, Object stored) {
    if (type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
      return new BigDecimal(
          stored instanceof Binary digits
              ? new BigInteger(digits.getBytes())
              : BigInteger.valueOf(((Number) stored).longValue()),
          decimal.getScale());
    } else if (!(stored instanceof Binary)) {
      return stored;
    }
    byte[] bytes = ((Binary) stored).getBytes();
    if (type.getLogicalTypeAnnotation() instanceof StringLogicalTypeAnnotation) {
      String text = new String(bytes, UTF_8);
      return Arrays.equals(text.getBytes(UTF_8), bytes) ? text : null;
    }
    return ByteBuffer.wrap(bytes);
  }
}
