package dev.nimsum.write.task;

import dev.nimsum.error.Refusal;
import dev.nimsum.storage.HadoopSettings;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.MethodUtils;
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

  private final StoredPath parts;
  private final StoredPath run;
  private final Plan plan;
  private final TaskAttemptContext context;
  private final PathOutputCommitter committer;
  private List<WrittenFile> written = List.of();

  /**
   * Sets the job up.
   *
   * @param run the folder that exists for as long as the run wants its tasks' files
   * @param tag goes into the name of whatever the committer keeps outside that folder
   */
  public WriteJob(
      StoredPath parts,
      StoredPath run,
      String tag,
      PartNames names,
      int firstPartNumber,
      Configuration configuration)
      throws IOException {
    this.parts = parts;
    this.run = run;
    String job = tag + "-" + firstPartNumber;
    Plan direct =
        new Plan(
            new HadoopSettings(committerSettings(parts, job, configuration)),
            Route.PRIVATE,
            parts.path().toUri(),
            run.path().toUri(),
            job,
            Long.toString(System.currentTimeMillis()),
            names,
            firstPartNumber);
    context = direct.context(0, 0);
    plan = run.holds(parts.path()) ? direct : direct.by(Route.of(parts, direct.committer(context)));
    committer = plan.committer(context);
    checkHarmsNoOther();
    setUp();
  }

  public <T, R> List<R> run(JavaRDD<T> items, Task<T, R> task) throws IOException {
    List<Done<R>> tasks;
    try {
      tasks = items.mapPartitions(new Attempt<>(plan, task)).collect();
    } catch (Exception failure) {
      // The tasks would blame storage that the machines do not share.
      if (!run.exists()) {
        throw new IOException(run + " was deleted during the run, so nothing was stored");
      }
      throw failure;
    }
    written = tasks.stream().flatMap(done -> done.files().stream()).toList();
    return tasks.stream().map(Done::result).toList();
  }

  /** The files of the attempts that count, once the job has run. */
  public List<WrittenFile> written() {
    return written;
  }

  /** Puts the files in their folder, and throws unless they are all found there. */
  public void commit() throws IOException {
    checkHarmsNoOther();
    committer.commitJob(context);
    if (plan.route == Route.MOVED) {
      WrittenFile.move(written, plan.committerOutput(), parts);
    }
    WrittenFile.checkInPlace(written, parts);
  }

  public void abort() throws IOException {
    // Where an upload is gone, that committer deletes the file, which by now may be a later run's.
    if (plan.route != Route.STAGED || (run.exists() && !wouldHarmAnother())) {
      committer.abortJob(context, JobStatus.State.FAILED);
    }
  }

  private boolean wouldHarmAnother() throws IOException {
    return plan.route == Route.STAGED && parts.child("_temporary").exists();
  }

  private void checkHarmsNoOther() throws IOException {
    if (wouldHarmAnother()) {
      throw Refusal.OUTPUT_BUSY.because(
          "another job is writing %s, or was killed while it did; if none is going on, delete %s",
          parts, parts.child("_temporary"));
    }
  }

  private void setUp() throws IOException {
    try {
      committer.setupJob(context);
    } catch (NullPointerException e) {
      // S3A logs the dates of other jobs' uploads, which some stores do not give.
      if (Stream.of(e.getStackTrace())
          .noneMatch(call -> call.getMethodName().equals("warnOnActiveUploads"))) {
        throw e;
      }
      makeJobFolder();
    }
  }

  /** The one step of an S3A committer's set-up that follows that log. */
  private void makeJobFolder() throws IOException {
    try {
      plan.stored((Path) MethodUtils.invokeMethod(committer, "getJobAttemptPath", context))
          .makeFolder();
    } catch (ReflectiveOperationException e) {
      throw new IOException("cannot set up the committer for " + parts, e);
    }
  }

  private static Configuration committerSettings(
      StoredPath parts, String job, Configuration configuration) {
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
    // That would abort the uploads of other jobs too. A run aborts its own.
    settings.setBoolean("fs.s3a.committer.abort.pending.uploads", false);
    settings.set("fs.s3a.committer.uuid", job);
    // The manifest committer of ABFS and GCS tells jobs apart by this key.
    settings.set("spark.sql.sources.writeJobUUID", job);
    return settings;
  }

  /** What the driver and every task must agree on. */
  private record Plan(
      HadoopSettings settings,
      Route route,
      URI parts,
      URI run,
      String job,
      String trackerId,
      PartNames names,
      int firstPartNumber)
      implements Serializable {
    Plan by(Route other) {
      return new Plan(settings, other, parts, run, job, trackerId, names, firstPartNumber);
    }

    TaskAttemptContext context(int partition, int attempt) {
      return new TaskAttemptContextImpl(
          settings.get(),
          new TaskAttemptID(trackerId, firstPartNumber, TaskType.MAP, partition, attempt));
    }

    PathOutputCommitter committer(TaskAttemptContext context) throws IOException {
      return PathOutputCommitterFactory.createCommitter(committerOutput().path(), context);
    }

    StoredPath committerOutput() throws IOException {
      return route.committerOutput(stored(new Path(parts)), stored(new Path(run)), job);
    }

    void noteUpload(String name) throws IOException {
      if (route.uploads() && names.tag() == null) {
        new UploadNotes(stored(new Path(run))).add(stored(new Path(parts)).child(name));
      }
    }

    StoredPath stored(Path path) throws IOException {
      return new StoredPath(path.getFileSystem(settings.get()), path);
    }
  }

  private record Done<R>(R result, List<WrittenFile> files) implements Serializable {}

  /** One attempt at one partition, on an executor. */
  private record Attempt<T, R>(Plan plan, Task<T, R> task)
      implements FlatMapFunction<Iterator<T>, Done<R>> {
    @Override
    public Iterator<Done<R>> call(Iterator<T> items) throws IOException {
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
        TaskFiles files =
            new TaskFiles(
                run,
                plan.stored(committer.getWorkPath()),
                plan.names,
                plan.firstPartNumber + partition,
                plan::noteUpload);
        try (files) {
          result = task.run(items, files);
        }
        // A folder that vanished meanwhile would pass for a task that wrote nothing.
        TaskFiles.checkVisible(run);
        SparkHadoopMapRedUtil.commitTask(committer, context, plan.firstPartNumber, partition);
        return List.of(new Done<>(result, files.written())).iterator();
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
