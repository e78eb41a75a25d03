package dev.nimsum.testing;

import org.apache.spark.sql.SparkSession;

/**
 * Reads each path with Spark's default reader and writes it to {@code PATH.by-spark}, so that a
 * program in another language can see what Spark got.
 */
public final class SparkRewrite {
  private SparkRewrite() {}

  public static void main(String[] paths) {
    SparkSession spark =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", false).getOrCreate();
    for (String path : paths) {
      spark.read().parquet(path).write().parquet(path + ".by-spark");
    }
    spark.stop();
  }
}
