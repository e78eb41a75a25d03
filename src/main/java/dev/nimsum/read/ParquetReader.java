package dev.nimsum.read;

import dev.nimsum.format.parquet.write.PageEncoder;

/** Who reads Parquet. The names are those of the {@code engine} in a job's summary. */
public enum ParquetReader {
  /** nimsum's own page decoders. */
  COLUMNAR,
  /** Spark SQL, which also reads all catalog tables. */
  SQL;

  /** The encoder that goes with it, so that there is a path of libraries from end to end. */
  public PageEncoder encoder() {
    return this == SQL ? PageEncoder.LIBRARY : PageEncoder.BULK;
  }
}
