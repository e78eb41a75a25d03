/**
 * From a Parquet file to batches. The driver reads the footer ({@link
 * dev.nimsum.format.parquet.read.ParquetFile}) and makes a split of each row group. A task then
 * reads it from the outside in: row group, column chunks, pages.
 */
@NullMarked
package dev.nimsum.format.parquet.read;

import org.jspecify.annotations.NullMarked;
