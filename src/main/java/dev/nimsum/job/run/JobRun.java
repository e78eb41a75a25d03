package dev.nimsum.job.run;

import dev.nimsum.error.Terminal;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** One run of a job: its Spark, its summary, its user's terminal and its clock. */
public final class JobRun {
  private final JavaSparkContext spark;
  private final Summary summary;
  private final Terminal terminal;
  private final long started = System.nanoTime();

  /** The clock starts now, once Spark is up. */
  public JobRun(JavaSparkContext spark, Summary summary, Terminal terminal) {
    this.spark = spark;
    this.summary = summary;
    this.terminal = terminal;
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

  public Terminal terminal() {
    return terminal;
  }

  /** Opens a file on any file system, for the driver to read. */
  public InputStream open(String file) throws IOException {
    Path path = Locations.parse(file, hadoop());
    return path.getFileSystem(hadoop()).open(path);
  }

  public double seconds() {
    return Math.round((System.nanoTime() - started) / 1e6) / 1e3;
  }
}
