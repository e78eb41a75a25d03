package dev.nimsum.bench;

import org.apache.spark.sql.SparkSession;

/** What {@code spark-sql -e} does, without the Hive metastore that it needs. */
public final class Statement {
  private Statement() {}

  public static void main(String[] arguments) {
    try (SparkSession spark =
        SparkSession.builder().config("spark.ui.enabled", false).getOrCreate()) {
      spark.sql(arguments[0]).collectAsList().forEach(row -> System.out.println(row.mkString(" ")));
    }
  }
}
