package dev.nimsum.format.parquet.write;

/** Who encodes the pages of a Parquet file. */
public enum PageEncoder {
  /** nimsum, a page at a time. */
  BULK,
  /** parquet-java, value by value, unless it cannot write what is asked for. */
  LIBRARY
}
