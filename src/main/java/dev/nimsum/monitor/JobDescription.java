package dev.nimsum.monitor;

import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Describes the Spark jobs that this thread starts until it is closed, and then no longer. */
public final class JobDescription implements AutoCloseable {
  private static final String PROPERTY = "spark.job.description";

  private final JavaSparkContext spark;
  private final @Nullable String replaced;

  private JobDescription(JavaSparkContext spark, String text) {
    this.spark = spark;
    replaced = spark.getLocalProperty(PROPERTY);
    spark.setJobDescription(text);
  }

  /** Such as {@code nimsum label}. */
  public static JobDescription ofCommand(JavaSparkContext spark, String command) {
    return new JobDescription(spark, "nimsum " + command);
  }

  /** A step of what is going on, such as {@code nimsum label: scanning text}. */
  public static JobDescription ofStep(JavaSparkContext spark, String step) {
    String outer = spark.getLocalProperty(PROPERTY);
    return new JobDescription(spark, (outer == null ? "nimsum" : outer) + ": " + step);
  }

  @Override
  public void close() {
    spark.setLocalProperty(PROPERTY, replaced);
  }
}
