package dev.nimsum.job.run;

import dev.nimsum.commit.AlreadyDone;
import dev.nimsum.commit.SummaryFile;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.LocalDisk;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** The copy of the summary that {@code --summary} asks for, which needs no running Spark. */
public final class SummaryCopy {
  private static final String HADOOP_PREFIX = "spark.hadoop.";
  private static final int PEEK = 64;

  private final @Nullable String path;
  private final @Nullable String application;
  private @Nullable Configuration hadoop;

  /** An outcome that another attempt of {@code application} has stored is never replaced. */
  public SummaryCopy(@Nullable String path, @Nullable String application) {
    this.application = application;
    this.path = path;
  }

  /**
   * Refuses a path that holds anything but a summary: it might be an input.
   *
   * @throws AlreadyDone if it holds the outcome of an earlier attempt
   */
  public void check(JobRun run) throws IOException {
    hadoop = run.hadoop();
    check(hadoop);
  }

  private void check(Configuration configuration) throws IOException {
    if (path == null) {
      return;
    }
    Path file = Locations.parse(path, configuration);
    SummaryFile.check(file, List.of(), configuration);
    FileSystem files = file.getFileSystem(configuration);
    if (files.exists(file) && files.getFileStatus(file).getLen() > 0) {
      try (InputStream in = files.open(file)) {
        if (!new String(in.readNBytes(PEEK), StandardCharsets.UTF_8)
            .contains("\"format_version\"")) {
          throw new UsageException(
              "--summary " + path + " would replace a file that is no summary. Name another path");
        }
      }
      if (application != null) {
        SummaryFile.checkNotFrom(application, file, configuration);
      }
    }
  }

  /** The outcome of the job stands even if this fails, so a failure is only a warning. */
  public void write(byte[] summary) {
    if (path == null) {
      return;
    }
    try {
      Configuration configuration = hadoop == null ? withoutSpark() : hadoop;
      check(configuration);
      SummaryFile.write(Locations.parse(path, configuration), summary, configuration);
    } catch (AlreadyDone e) {
      // That outcome stands.
    } catch (IOException | RuntimeException e) {
      JobRun.warn("the summary was not written to " + path + ": " + e.getMessage());
    }
  }

  private static Configuration withoutSpark() {
    Configuration configuration = new Configuration();
    for (var setting : new SparkConf().getAllWithPrefix(HADOOP_PREFIX)) {
      configuration.set(setting._1(), setting._2());
    }
    return LocalDisk.install(configuration);
  }
}
