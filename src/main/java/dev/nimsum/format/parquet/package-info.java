/**
 * Parquet to and from batches. parquet-java reads and writes footers and page headers; the levels
 * and values inside pages are coded here in bulk, because taking lists apart value by value is
 * where other engines spend their time. The terms (row group, column chunk, page, level) are those
 * of <a href="https://parquet.apache.org/docs/concepts/">the specification</a>.
 */
@NullMarked
package dev.nimsum.format.parquet;

import org.jspecify.annotations.NullMarked;
