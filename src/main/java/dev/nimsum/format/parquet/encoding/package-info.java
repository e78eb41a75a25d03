/**
 * The bytes inside a page: <a
 * href="https://parquet.apache.org/docs/file-format/data-pages/encodings/">Parquet's encodings</a>
 * of levels and values, and its <a
 * href="https://parquet.apache.org/docs/file-format/data-pages/compression/">compression</a>. The
 * ways in are {@link dev.nimsum.format.parquet.encoding.ValueDecoder} and {@link
 * dev.nimsum.format.parquet.encoding.ValueEncoder}.
 */
@NullMarked
package dev.nimsum.format.parquet.encoding;

import org.jspecify.annotations.NullMarked;
