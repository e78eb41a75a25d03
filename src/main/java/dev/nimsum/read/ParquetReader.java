package dev.nimsum.read;

/** Who reads Parquet. The names are those of the {@code engine} in a job's summary. */
public enum ParquetReader {
  /** nimsum's own page decoders. */
  COLUMNAR,
  /** Spark SQL, which also reads all catalog tables. */
  SQL
}
