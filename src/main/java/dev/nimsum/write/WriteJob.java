package dev.nimsum.write;

import dev.nimsum.storage.HadoopSettings;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.mapred.SparkHadoopMapRedUtil;

/**
 * One Spark job that writes part files through Hadoop's committer. Each attempt at a task writes to
 * a place of its own, and Spark lets one attempt a partition commit.
 */
public final class WriteJob {
  /** The Hadoop setting that names a folder, seen by all executors, for results with no path. */
  public static final String SCRATCH_SETTING = "nimsum.scratch";

  /** Writes one partition. It may run more than once; one attempt's files and result count. */
  public interface Task<T, R> extends Serializable {
    R run(Iterator<T> items, TaskFiles files) throws IOException;
  }

  private final Plan plan;
  private final TaskAttemptContext context;
  private final PathOutputCommitter committer;

  /**
   * Sets the job up.
   *
   * @param run the folder that exists for as long as the run wants its tasks' files
   */
  public WriteJob(
      StoredPath parts,
      StoredPath run,
      PartNames names,
      int firstPartNumber,
      Configuration configuration)
      throws IOException {
    plan =
        new Plan(
            new HadoopSettings(committerSettings(parts, configuration)),
            parts.path().toUri(),
            run.path().toUri(),
            Long.toString(System.currentTimeMillis()),
            names,
            firstPartNumber);
    context = plan.context(0, 0);
    committer = plan.committer(context);
    committer.setupJob(context);
  }

  public <T, R> List<R> run(JavaRDD<T> items, Task<T, R> task) {
    return items.mapPartitions(new Attempt<>(plan, task)).collect();
  }

  public void commit() throws IOException {
    committer.commitJob(context);
  }

  public void abort() throws IOException {
    committer.abortJob(context, JobStatus.State.FAILED);
  }

  private static Configuration committerSettings(StoredPath parts, Configuration configuration) {
    // A JobConf adds mapred-site.xml, which picks committers; a local disk can skip parsing it.
    Configuration settings =
        parts.isLocal() ? new Configuration(configuration) : new JobConf(configuration);
    // Version 2 would keep the files of an attempt that died while committing.
    settings.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
    settings.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
    // S3A's default committer renames, which on S3 is a slow copy that can stop halfway.
    if (settings.get("fs.s3a.committer.name", "file").equals("file")) {
      settings.set("fs.s3a.committer.name", "magic");
    }
    settings.set("fs.s3a.committer.staging.conflict-mode", "append");
    settings.setBoolean("fs.s3a.committer.staging.unique-filenames", false);
    // S3A's committers tell jobs apart by this key.
    settings.set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
    return settings;
  }

  /** What the driver and every task must agree on. */
  private record Plan(
      HadoopSettings settings,
      URI parts,
      URI run,
      String trackerId,
      PartNames names,
      int firstPartNumber)
      implements Serializable {
    TaskAttemptContext context(int partition, int attempt) {
      return new TaskAttemptContextImpl(
          settings.get(),
          new TaskAttemptID(trackerId, firstPartNumber, TaskType.MAP, partition, attempt));
    }

    PathOutputCommitter committer(TaskAttemptContext context) throws IOException {
      return PathOutputCommitterFactory.createCommitter(new Path(parts), context);
    }

    StoredPath stored(Path path) throws IOException {
      return new StoredPath(path.getFileSystem(settings.get()), path);
    }
  }

  /** One attempt at one partition, on an executor. */
  private record Attempt<T, R>(Plan plan, Task<T, R> task)
      implements FlatMapFunction<Iterator<T>, R> {
    @Override
    public Iterator<R> call(Iterator<T> items) throws IOException {
      TaskContext spark = TaskContext.get();
      int partition = spark.partitionId();
      // Unlike the attempt number, this id is not used again when a stage is retried.
      TaskAttemptContext context =
          plan.context(partition, (int) (spark.taskAttemptId() & Integer.MAX_VALUE));
      StoredPath run = plan.stored(new Path(plan.run));
      TaskFiles.checkVisible(run);
      PathOutputCommitter committer = plan.committer(context);
      committer.setupTask(context);
      try {
        R result;
        try (TaskFiles files =
            new TaskFiles(
                run,
                plan.stored(committer.getWorkPath()),
                plan.names,
                plan.firstPartNumber + partition)) {
          result = task.run(items, files);
        }
        // A folder that vanished meanwhile would pass for a task that wrote nothing.
        TaskFiles.checkVisible(run);
        SparkHadoopMapRedUtil.commitTask(committer, context, plan.firstPartNumber, partition);
        return List.of(result).iterator();
      } catch (Throwable failure) {
        try {
          committer.abortTask(context);
        } catch (IOException | RuntimeException e) {
          failure.addSuppressed(e);
        }
        throw failure;
      }
    }
  }
}
