package dev.nimsum.format.parquet.read;

import java.io.Serializable;
import java.util.HashSet;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.jspecify.annotations.Nullable;

/**
 * What a copy of a column chunk must repeat in its own footer. Unlike parquet-java's class, it can
 * be sent to a task.
 */
public final class ChunkMetadata implements Serializable {
  private final long dataOffset;
  private final long dictionaryOffset;
  private final HashSet<Encoding> encodings;
  private final byte @Nullable [] least;
  private final byte @Nullable [] largest;

  ChunkMetadata(ColumnChunkMetaData stored) {
    dataOffset = stored.getFirstDataPageOffset();
    dictionaryOffset = stored.getDictionaryPageOffset();
    encodings = new HashSet<>(stored.getEncodings());
    Statistics<?> statistics = stored.getStatistics();
    least = statistics.hasNonNullValue() ? statistics.getMinBytes() : null;
    largest = statistics.hasNonNullValue() ? statistics.getMaxBytes() : null;
  }

  /** Describes the pages as one of {@code column}, which may have another name or field id. */
  ColumnChunkMetaData as(ColumnDescriptor column, ChunkProgress read, long length) {
    Statistics<?> statistics =
        Statistics.getBuilderForReading(column.getPrimitiveType())
            .withMin(least)
            .withMax(largest)
            .withNumNulls(read.nulls())
            .build();
    // parquet-java notes where the dictionary is only if the count of pages shows one, and DuckDB
    // and Polars write no such count.
    return ColumnChunkMetaData.get(
        ColumnPath.get(column.getPath()),
        column.getPrimitiveType(),
        read.chunk().codec(),
        read.pages(),
        encodings,
        statistics,
        dataOffset,
        dictionaryOffset,
        read.chunk().entries(),
        length,
        read.chunk().unpackedLength());
  }
}
