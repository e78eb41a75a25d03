package dev.nimsum.testing;

import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/** The one Spark context of all tests in a JVM, whether a command or a test is first to need it. */
public final class SharedSpark {
  private SharedSpark() {}

  /** Tasks get two attempts, as on a cluster. */
  static void configure() {
    System.setProperty("spark.master", "local[2,2]");
    System.setProperty("spark.app.name", "tests");
    System.setProperty("spark.ui.enabled", "false");
    System.setProperty("spark.driver.host", "127.0.0.1");
    System.setProperty("spark.sql.warehouse.dir", "target/warehouse");
  }

  public static JavaSparkContext context() {
    configure();
    return JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
  }
}
