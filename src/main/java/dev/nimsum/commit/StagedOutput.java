package dev.nimsum.commit;

import dev.nimsum.commit.Destination.Kind;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.TaskFiles;
import dev.nimsum.write.WriteJob;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A job's result while it is being written. Nothing reaches the destination before {@link #commit},
 * and closing without one, or Ctrl-C, leaves the destination as it was.
 *
 * <pre>{@code
 * try (StagedOutput output = StagedOutput.begin(destination, overwrite, inputs, null, runId)) {
 *   List<Counts> counts = output.write(batches, (items, files) -> ...);
 *   if (destination.isSingleStream()) {
 *     output.merge((parts, out) -> ...);
 *   }
 *   output.commit(summary);
 * }
 * }</pre>
 */
public final class StagedOutput implements Closeable {
  /** The folder in which tasks create their rejects, with the suffix {@code .jsonl}. */
  public static final String REJECTS = "_rejects";

  public static final String SUMMARY = "_summary.json";
  public static final String SUCCESS = "_SUCCESS";

  /** After Spark has stopped, and before Hadoop closes its file systems. */
  private static final int SHUTDOWN_PRIORITY = FileSystem.SHUTDOWN_HOOK_PRIORITY + 10;

  /** Writes one partition. It may run more than once; one attempt's files and result count. */
  public interface Task<T, R> extends Serializable {
    R run(Iterator<T> items, TaskFiles files) throws IOException;
  }

  /** Joins parts into one stream, which it may close. */
  public interface Merger {
    void merge(List<Path> parts, OutputStream out) throws IOException;
  }

  private final Destination destination;
  private final Publisher publisher;
  private final Runnable shutdownHook = this::closeQuietly;
  private @Nullable WriteJob unfinishedJob;
  private int nextPartNumber;
  private boolean closed;

  private StagedOutput(Destination destination, Publisher publisher) {
    this.destination = destination;
    this.publisher = publisher;
  }

  /**
   * Locks the destination, restores what a killed run left half swapped (saying so on stderr), and
   * refuses a destination that must not be written.
   *
   * @param inputs the folders that the job reads whole, and every file that it reads
   * @param rejects the text of {@code --rejects}, if given
   * @param runId unique, and fit to be a folder's name
   * @throws AlreadyDone if the destination holds the result of an earlier attempt at this job
   */
  public static StagedOutput begin(
      Destination destination,
      boolean overwrite,
      Collection<Path> inputs,
      @Nullable String rejects,
      String runId)
      throws IOException {
    Publisher publisher =
        Publisher.open(
            destination,
            new OverwriteGuard(overwrite, inputs, destination.configuration()),
            rejects == null ? null : RejectsTarget.parse(rejects, destination.configuration()),
            new RunName(runId, destination.configuration().get(AlreadyDone.APPLICATION_SETTING)));
    StagedOutput output = new StagedOutput(destination, publisher);
    ShutdownHookManager.get()
        .addShutdownHook(output.shutdownHook, SHUTDOWN_PRIORITY, 5, TimeUnit.MINUTES);
    return output;
  }

  /**
   * Runs the task on every partition and returns one result for each, in order. The parts of a
   * later call are numbered after those of an earlier one.
   */
  public <T, R> List<R> write(JavaRDD<T> items, Task<T, R> task) throws IOException {
    WriteJob job = startJob(items.getNumPartitions());
    List<R> results = job.run(items, task);
    finishJob(job);
    return results;
  }

  /** The parts that tasks have written to a folder (empty for the top), in partition order. */
  public List<Path> parts(String folder) throws IOException {
    return TaskFiles.partsIn(publisher.parts().child(folder)).stream()
        .map(StoredPath::path)
        .toList();
  }

  /** Creates a file of a folder result, such as {@code report.html}, on the driver. */
  public synchronized OutputStream create(String name) throws IOException {
    checkOpen();
    return publisher.parts().child(name).create();
  }

  /** Makes the single stream of a file or of standard output from the parts at the top. */
  public void merge(Merger merger) throws IOException {
    try (OutputStream out = openSingleStream()) {
      merger.merge(parts(""), out);
    }
  }

  /**
   * Puts the result, its rejects and its summary in place. Standard output and scratch keep no
   * summary, and their rejects go to stderr unless {@code --rejects} was given.
   */
  public synchronized void commit(byte[] summary) throws IOException {
    checkOpen();
    if (unfinishedJob != null) {
      throw new IllegalStateException("a write has failed, so the result is not complete");
    }
    publisher.publish(summary);
  }

  /** Deletes all that was staged or replaced, and releases the lock. */
  @Override
  public void close() {
    ShutdownHookManager hooks = ShutdownHookManager.get();
    closeQuietly();
    try {
      hooks.removeShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down already.
    }
  }

  /** Litter must not turn a committed run into a failed one, or hide why a run failed. */
  private synchronized void closeQuietly() {
    if (closed) {
      return;
    }
    closed = true;
    try (publisher) {
      if (unfinishedJob != null) {
        unfinishedJob.abort();
      }
    } catch (IOException e) {
      System.err.println("nimsum: could not clear up " + publisher.run() + ": " + e.getMessage());
    }
  }

  private synchronized WriteJob startJob(int partitions) throws IOException {
    checkOpen();
    WriteJob job =
        new WriteJob(
            publisher.parts(), publisher.run(), nextPartNumber, destination.configuration());
    unfinishedJob = job;
    nextPartNumber += partitions;
    return job;
  }

  private synchronized void finishJob(WriteJob job) throws IOException {
    checkOpen();
    job.commit();
    unfinishedJob = null;
  }

  private synchronized OutputStream openSingleStream() throws IOException {
    checkOpen();
    return destination.kind() == Kind.STANDARD_OUTPUT
        ? new BufferedOutputStream(new StandardOutput(), 64 << 10)
        : publisher.merged().create();
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the run was stopped, and " + destination + " is unchanged");
    }
  }

  /** Standard output, left open, with the failures that a {@code PrintStream} keeps to itself. */
  private static final class StandardOutput extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      System.out.write(bytes, offset, length);
      if (System.out.checkError()) {
        throw new IOException("cannot write to standard output: it is closed, or its disk is full");
      }
    }
  }
}
