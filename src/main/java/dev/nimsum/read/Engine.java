package dev.nimsum.read;

/** Who reads and writes Parquet. Text, evaluation and the commit are the same in both. */
public enum Engine {
  /** nimsum's own page codecs. */
  COLUMNAR,
  /** Spark SQL reads, and parquet-java encodes value by value. */
  SQL
}
