package dev.nimsum.format.parquet.encoding;

import org.apache.parquet.column.Encoding;

/** Which of Parquet's encodings the values of an output may have. */
public enum Encodings {
  /** Plain and dictionary pages, which every reader takes. */
  PORTABLE,
  /** Also integers as deltas, which Impala refuses and fastparquet misreads. */
  COMPACT;

  public boolean allow(Encoding encoding) {
    return encoding == Encoding.PLAIN
        || encoding.usesDictionary()
        || (this == COMPACT && encoding == Encoding.DELTA_BINARY_PACKED);
  }
}
