package dev.nimsum.job.run;

import dev.nimsum.error.Terminal;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * One run of a job.
 *
 * @param startNanos when Spark was up, by {@link System#nanoTime}
 */
public record JobRun(JavaSparkContext spark, Summary summary, Terminal terminal, long startNanos) {
  public Configuration hadoop() {
    return spark.hadoopConfiguration();
  }

  /** Opens a file on any file system, for the driver to read. */
  public InputStream open(String file) throws IOException {
    Path path = Locations.parse(file, hadoop());
    return path.getFileSystem(hadoop()).open(path);
  }

  public double seconds() {
    return Math.round((System.nanoTime() - startNanos) / 1e6) / 1e3;
  }
}
