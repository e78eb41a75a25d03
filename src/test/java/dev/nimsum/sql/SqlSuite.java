package dev.nimsum.sql;

import com.holdenkarau.spark.testing.JavaDataFrameSuiteBase;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Spark Testing Base under JUnit 5, with nimsum's catalog. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SqlSuite extends JavaDataFrameSuiteBase {
  @BeforeAll
  void startSpark() {
    // A JVM has room for one context, and other tests leave theirs running.
    SparkContext.getOrCreate(conf()).stop();
    runBefore();
  }

  @AfterAll
  void stopSpark() {
    runAfterClass();
  }

  @Override
  public SparkConf conf() {
    return new SparkConf()
        .setMaster("local[2]")
        .setAppName("test")
        .set("spark.ui.enabled", "false")
        .set("spark.sql.shuffle.partitions", "2")
        .set("spark.sql.codegen.fallback", "false")
        .set("spark.sql.catalog.nimsum", NimsumCatalog.class.getName());
  }

  @Override
  public boolean enableHiveSupport() {
    return false;
  }

  protected Dataset<Row> sql(String query) {
    return spark().sql(query);
  }

  /** Compares names, types and rows in order. Spark's guess at what can be null is left out. */
  protected void assertRows(Dataset<Row> expected, Dataset<Row> actual) {
    assertDataFrameEquals(nullable(expected), nullable(actual), assertDataFrameEquals$default$3());
  }

  protected void assertRows(String expectedQuery, Dataset<Row> actual) {
    assertRows(sql(expectedQuery), actual);
  }

  private Dataset<Row> nullable(Dataset<Row> rows) {
    return spark().createDataFrame(rows.collectAsList(), rows.schema().asNullable());
  }
}
