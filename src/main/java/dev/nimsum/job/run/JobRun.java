package dev.nimsum.job.run;

import dev.nimsum.storage.LocalDisk;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.jspecify.annotations.Nullable;

/** One run of a job: its Spark, its clock and its summary. */
public final class JobRun {
  private static volatile @Nullable JavaSparkContext running;

  private final JavaSparkContext spark;
  private final Summary summary;
  private final MemoryWatch memory;
  private final long started = System.nanoTime();

  private JobRun(JavaSparkContext spark, Summary summary) {
    this.spark = spark;
    this.summary = summary;
    memory = new MemoryWatch(spark.sc());
  }

  /** Starts Spark, unless this JVM has one already. The clock starts once it is up. */
  public static JobRun start(String command, Summary summary, boolean verbose) {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(settings(command, verbose)));
    running = spark;
    LocalDisk.install(spark.hadoopConfiguration());
    return new JobRun(spark, summary);
  }

  /** Tells a cluster that the application is over. */
  public static void stopSpark() {
    if (running != null) {
      running.stop();
    }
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
    }
    MemoryWatch.configure(settings);
    return settings;
  }

  public MemoryWatch memory() {
    return memory;
  }

  public JavaSparkContext spark() {
    return spark;
  }

  public Configuration hadoop() {
    return spark.hadoopConfiguration();
  }

  public Summary summary() {
    return summary;
  }

  /** Opens a file on any file system, for the driver to read. */
  public InputStream open(String file) throws IOException {
    Path path = Locations.parse(file, hadoop());
    return path.getFileSystem(hadoop()).open(path);
  }

  public double seconds() {
    return Math.round((System.nanoTime() - started) / 1e6) / 1e3;
  }

  /** Completes the summary, and returns it as it is to be stored. */
  public byte[] end(ExitCode exit) {
    summary.end(exit);
    summary.put("job_seconds", seconds());
    return summary.toJson();
  }

  public static void warn(String message) {
    System.err.println("nimsum: warning: " + message);
  }
}
