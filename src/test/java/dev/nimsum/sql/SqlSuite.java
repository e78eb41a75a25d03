package dev.nimsum.sql;

import com.holdenkarau.spark.testing.JavaDataFrameSuiteBase;
import dev.nimsum.testing.SharedSpark;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/**
 * Spark Testing Base under JUnit 5. Each suite has a session of its own on the {@link SharedSpark}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SqlSuite extends JavaDataFrameSuiteBase {
  private SparkSession shared;
  private SparkSession session;

  /** Commands that a suite runs find its session too. */
  @BeforeAll
  void openSession() {
    shared = SparkSession.builder().sparkContext(sc()).getOrCreate();
    session = shared.newSession();
    session.conf().set("spark.sql.shuffle.partitions", "2");
    session.conf().set("spark.sql.codegen.fallback", "false");
    session.conf().set("spark.sql.catalog.nimsum", NimsumCatalog.class.getName());
    settings().forEach(session.conf()::set);
    SparkSession.setActiveSession(session);
  }

  @AfterAll
  void closeSession() {
    SparkSession.setActiveSession(shared);
  }

  /** What this suite's session needs beside nimsum's catalog. */
  protected Map<String, String> settings() {
    return Map.of();
  }

  @Override
  public SparkContext sc() {
    return SharedSpark.context().sc();
  }

  @Override
  public SparkSession spark() {
    return session;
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
