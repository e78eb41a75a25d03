package dev.nimsum.cli.process;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkConf;

/**
 * Sets up what a catalog needs while Spark starts, which takes only one core. The classes go by
 * their names, since any of them may be missing.
 */
final class TableWarmUp {
  private static final List<String> SPARK_SQL =
      List.of(
          "org.apache.spark.sql.internal.SQLConf$",
          "org.apache.spark.sql.catalyst.analysis.FunctionRegistry$",
          "org.apache.spark.sql.catalyst.expressions.VirtualColumn$",
          "org.apache.spark.sql.execution.SparkSqlAstBuilder");

  private static final List<String> ICEBERG =
      List.of(
          "org.apache.iceberg.util.JsonUtil",
          "org.apache.iceberg.spark.SparkCatalog",
          "org.apache.iceberg.GenericManifestFile");

  private static final List<String> DELTA =
      List.of(
          "org.apache.spark.sql.delta.sources.DeltaSQLConf$",
          "org.apache.spark.sql.delta.DeltaConfigs$",
          "org.apache.spark.sql.delta.DeltaLog");

  private TableWarmUp() {}

  /**
   * Wait for the result before using Spark SQL: two threads that initialize classes which need each
   * other can block for ever.
   */
  static CompletableFuture<Void> start() {
    List<String> classes = new ArrayList<>(SPARK_SQL);
    for (var catalog : new SparkConf().getAllWithPrefix("spark.sql.catalog.")) {
      classes.addAll(catalog._2().startsWith("org.apache.iceberg.") ? ICEBERG : List.of());
      classes.addAll(catalog._2().endsWith(".DeltaCatalog") ? DELTA : List.of());
    }
    return CompletableFuture.runAsync(
        () -> classes.forEach(TableWarmUp::initialize),
        task -> {
          Thread thread = new Thread(task, "nimsum-table-warm-up");
          thread.setDaemon(true);
          thread.start();
        });
  }

  private static void initialize(String name) {
    try {
      Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      // Whatever needs the class will say what is wrong.
    }
  }
}
