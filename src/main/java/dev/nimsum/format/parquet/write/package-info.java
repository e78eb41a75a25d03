/**
 * From batches to a Parquet file. {@link dev.nimsum.format.parquet.write.ParquetBatchWriter}
 * gathers rows into pages, pages into column chunks, and those into row groups.
 */
@NullMarked
package dev.nimsum.format.parquet.write;

import org.jspecify.annotations.NullMarked;
