package dev.nimsum.bench;

import dev.nimsum.api.Labeler;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Copies Parquet files in Spark SQL, with or without {@link Labeler}. */
public final class LabelDataset {
  private LabelDataset() {}

  /** Prints the query's seconds. Arguments: copy or label, input, output. */
  public static void main(String[] arguments) {
    try (SparkSession spark =
        SparkSession.builder().master("local[*]").config("spark.ui.enabled", false).getOrCreate()) {
      long start = System.nanoTime();
      Dataset<Row> rows = spark.read().parquet(arguments[1]);
      (arguments[0].equals("label") ? Labeler.label(rows) : rows).write().parquet(arguments[2]);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}
