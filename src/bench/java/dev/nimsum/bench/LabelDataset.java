package dev.nimsum.bench;

import dev.nimsum.api.Labeler;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Copies Parquet files in Spark SQL, in a JVM that is warm as that of a notebook is. */
public final class LabelDataset {
  private static final int WARM_UPS = 2;
  private static final int TIMED = 2;

  private LabelDataset() {}

  /** Prints a query's seconds. Arguments: the way, input, output, and columns to partition by. */
  public static void main(String[] arguments) {
    String[] partitionBy = Arrays.copyOfRange(arguments, 3, arguments.length);
    try (SparkSession spark =
        SparkSession.builder().master("local[*]").config("spark.ui.enabled", false).getOrCreate()) {
      // Spares Spark the sort that it would otherwise do before a partitioned write.
      spark.conf().set("spark.sql.maxConcurrentOutputFileWriters", 8);
      long start = 0;
      for (int run = 0; run < WARM_UPS + TIMED; run++) {
        start = run == WARM_UPS ? System.nanoTime() : start;
        query(arguments[0], spark.read().parquet(arguments[1]))
            .write()
            .mode("overwrite")
            .partitionBy(partitionBy)
            .parquet(arguments[2]);
      }
      System.out.println((System.nanoTime() - start) / 1e9 / TIMED);
    }
  }

  private static Dataset<Row> query(String way, Dataset<Row> rows) {
    return switch (way) {
      case "label" -> Labeler.label(rows);
      // What it costs Spark merely to write the three columns that a label adds.
      case "columns" ->
          rows.selectExpr(
              "*",
              "IF(id % 3 = 0, '2,5', NULL) AS params",
              "IF(id % 7 = 0, 'second', 'first') AS winner",
              "piles[0] AS grundy");
      default -> rows;
    };
  }
}
