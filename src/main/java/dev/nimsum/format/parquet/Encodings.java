package dev.nimsum.format.parquet;

/**
 * Which of Parquet's encodings the values of an output may have. The command line loads this class
 * even where there is no Spark, so it must name none of Parquet's.
 */
public enum Encodings {
  /** Plain and dictionary pages, which every reader takes. */
  PORTABLE,
  /** Also integers as deltas, which Impala refuses and fastparquet misreads. */
  COMPACT
}
