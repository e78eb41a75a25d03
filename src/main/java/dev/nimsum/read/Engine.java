package dev.nimsum.read;

/** Who the user wants to read Parquet, and to read and write tables. */
public enum Engine {
  /** nimsum's own code wherever it gives the same rows, and else Spark SQL. */
  AUTO,
  /** The same, with a warning if Spark SQL has to read a table. */
  COLUMNAR,
  SQL;

  /** Why rows go through Spark SQL if the engine is {@link #SQL}. */
  public static final String SQL_ASKED = "the sql engine was asked for";
}
