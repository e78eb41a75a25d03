package dev.nimsum.cli.process;

import dev.nimsum.storage.LocalDisk;
import org.apache.hadoop.conf.Configuration;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;

/** The Spark of this JVM, set up for nimsum's jobs. */
final class SparkDriver {
  private final JavaSparkContext spark;

  /** Starts Spark, unless this JVM has one already. */
  SparkDriver(String command, boolean verbose) {
    spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(settings(command, verbose)));
    LocalDisk.install(spark.hadoopConfiguration());
  }

  JavaSparkContext context() {
    return spark;
  }

  /** Tells a cluster that the application is over. */
  void stop() {
    spark.stop();
  }

  /** The Hadoop settings that Spark would have, for a job that ended before it was up. */
  static Configuration hadoopWithoutSpark() {
    Configuration hadoop = new Configuration();
    for (var setting : new SparkConf().getAllWithPrefix("spark.hadoop.")) {
      hadoop.set(setting._1(), setting._2());
    }
    return LocalDisk.install(hadoop);
  }

  private static SparkConf settings(String command, boolean verbose) {
    SparkConf settings = new SparkConf().setIfMissing("spark.master", "local[*]");
    // spark-submit names an application after its main class unless the user gives a name.
    if (settings.get("spark.app.name", "dev.nimsum").startsWith("dev.nimsum")) {
      settings.setAppName("nimsum " + command);
    }
    // Schemas and tables rely on the hooks of Java's serialization, which Kryo skips.
    settings.set("spark.serializer", JavaSerializer.class.getName());
    settings.set("spark.ui.showConsoleProgress", "false");
    if (!verbose && !settings.contains("spark.log.level")) {
      // Spark applies its own setting only after it has logged a few lines.
      Configurator.setRootLevel(Level.OFF);
    }
    settings.setIfMissing("spark.log.level", verbose ? "INFO" : "OFF");
    if (settings.get("spark.master").matches("local(\\[.*)?")) {
      settings.setIfMissing("spark.ui.enabled", "false");
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
      // Tasks see the driver's classes, and need not fetch nimsum's jar over a socket first.
      if (isOwnJar(settings.get("spark.jars", ""))) {
        settings.remove("spark.jars");
      }
    }
    MemoryWatch.configure(settings);
    return settings;
  }

  private static boolean isOwnJar(String jars) {
    return SparkDriver.class.getClassLoader().equals(Thread.currentThread().getContextClassLoader())
        && jars.equals(
            String.valueOf(SparkDriver.class.getProtectionDomain().getCodeSource().getLocation()));
  }
}
