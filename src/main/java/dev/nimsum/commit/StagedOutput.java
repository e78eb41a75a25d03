package dev.nimsum.commit;

import dev.nimsum.commit.guard.AliasProbe;
import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.guard.StoredSummary;
import dev.nimsum.commit.mode.WriteMode;
import dev.nimsum.commit.workspace.Permissions;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.PartNames;
import dev.nimsum.write.task.TaskFiles;
import dev.nimsum.write.task.WriteJob;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A job's result while it is being written. Nothing reaches the target before {@link #assemble} and
 * {@link #commit}. Closing without them, or Ctrl-C, leaves the target as it was.
 */
public final class StagedOutput implements Closeable {
  /** After Spark has stopped, and before Hadoop closes its file systems. */
  private static final int SHUTDOWN_PRIORITY = FileSystem.SHUTDOWN_HOOK_PRIORITY + 10;

  private final Target target;
  private final RunName run;
  private final PartNames names;
  private final Configuration hadoop;
  private final Terminal terminal;
  private final OverwriteGuard guard;
  private final @Nullable RejectsTarget rejects;
  private final Workspace workspace;
  private final Runnable shutdownHook = this::discard;
  private Landing landing;
  private @Nullable WriteJob unfinishedJob;
  private @Nullable Swap swap;
  private Revision revision = Revision.NONE;
  private int nextPartNumber;
  private boolean closed;

  /**
   * Locks the target, restores what a killed run left half swapped, and refuses a target that must
   * not be written.
   *
   * @param inputs the folders that the job reads whole, and every file that it reads
   * @throws AlreadyDone if the target holds the result of an earlier attempt at this job
   */
  public StagedOutput(
      Target target, Collection<Path> inputs, RunName run, Configuration hadoop, Terminal terminal)
      throws IOException {
    this.target = target;
    this.hadoop = hadoop;
    this.terminal = terminal;
    this.run = run;
    WriteMode mode = target.options.mode();
    names = new PartNames(mode.adds() ? run.tag() : null, target.place.hidesParts());
    rejects = RejectsTarget.of(target, hadoop);
    guard = new OverwriteGuard(mode, mode.adds() ? withoutEarlierRejects(inputs) : inputs, hadoop);
    // Paths are compared by their spelling first, since taking a lock makes folders.
    target.place.replaced().forEach(place -> guard.checkApartFromInputs(Setting.OUTPUT, place));
    if (rejects != null) {
      rejects.checkApart(target, guard);
    }
    workspace = Workspace.open(target.place.path(), run, terminal, target::hasCommitted);
    try {
      if (target.place.isScratch() && workspace.run().isLocal()) {
        // The scratch folder is usually /tmp, which other users can read.
        Permissions.makePrivate(workspace.run());
      }
      target.lock(run, terminal);
      AliasProbe aliases = new AliasProbe(workspace, hadoop);
      for (StoredPath place : target.place.replaced()) {
        guard.checkApartFromInputs(Setting.OUTPUT, place, aliases);
      }
      if (rejects != null) {
        rejects.lock(target, aliases, guard, run, terminal);
      }
      target.recover(terminal);
      StoredPath earlier = run.application() == null ? null : target.place.earlierSummary();
      if (earlier != null) {
        StoredSummary.read(earlier).checkNotFrom(run);
      }
      checkReplaceable();
      landing = target.begin(workspace, run);
    } catch (IOException | RuntimeException e) {
      discard();
      throw e;
    }
    ShutdownHookManager.get().addShutdownHook(shutdownHook, SHUTDOWN_PRIORITY, 5, TimeUnit.MINUTES);
  }

  /** A run that adds rows loses none of those, so it may read them once they are mended. */
  private List<Path> withoutEarlierRejects(Collection<Path> inputs) throws IOException {
    List<Path> others = new ArrayList<>();
    for (Path input : inputs) {
      Path real = Locations.real(input);
      if (!target.place.rejects().holds(real)
          && (rejects == null || !rejects.place().holds(real))) {
        others.add(input);
      }
    }
    return others;
  }

  /** Where this run's rejects will be, as an input would name them; null if they are printed. */
  public @Nullable String rejectsName() {
    String given = target.rejectPolicy().path();
    String name = given == null ? target.place.rejectsName() : given;
    return name != null && names.tag() != null && (rejects == null || rejects.isFolder())
        ? name.replaceAll("/+$", "") + "/" + names.start() + "*.jsonl"
        : name;
  }

  /**
   * Runs the task on every partition and returns one result for each, in order. The parts of a
   * later call are numbered after those of an earlier one.
   */
  public <T, R> List<R> write(JavaRDD<T> items, WriteJob.Task<T, R> task) throws IOException {
    WriteJob job;
    int partitions = items.getNumPartitions();
    synchronized (this) {
      checkOpen();
      job = new WriteJob(folder(), landing.work(), run.tag(), names, nextPartNumber, hadoop);
      unfinishedJob = job;
      nextPartNumber += partitions;
    }
    List<R> results = job.run(items, task);
    synchronized (this) {
      checkOpen();
      landing.notice().accept(job.written());
      job.commit();
      unfinishedJob = null;
    }
    return results;
  }

  /** Creates a file of a folder result, such as {@code report.html}, on the driver. */
  public OutputStream create(String name) throws IOException {
    return createWhileOpen(driverFolder().child(name));
  }

  /** Joins the parts, or loads them into a table, if the target is not simply their folder. */
  public void assemble(Target.Merger merger) throws IOException {
    target.assemble(this, swapWithRejects(), merger);
  }

  /** Puts the result, its rejects and its summary in place. */
  public synchronized void commit(byte[] summary) throws IOException {
    Swap ready = swapWithRejects();
    // A long job leaves time for someone else to put something there. A table's swap is over.
    if (!ready.hasBegun()) {
      checkReplaceable();
    }
    target.publish(this, ready, summary);
  }

  private synchronized Swap swapWithRejects() throws IOException {
    checkOpen();
    if (unfinishedJob != null) {
      throw new IllegalStateException("a write has failed, so the result is not complete");
    }
    if (swap != null) {
      return swap;
    }
    swap = new Swap(target.journalKeeper(workspace, rejects == null ? null : rejects.workspace()));
    if (rejects != null) {
      rejects.check(guard);
      List<StoredPath> parts = rejectParts();
      rejects.publish(parts, revision, run, swap);
      for (StoredPath part : parts) {
        part.delete();
      }
      // On an object store it may hold the rejects of earlier runs.
      if (folder().child(TaskFiles.REJECTS).list().isEmpty()) {
        folder().child(TaskFiles.REJECTS).delete();
      }
    }
    return swap;
  }

  /** Deletes all that was staged or replaced, and releases the lock. */
  @Override
  public void close() {
    discard();
    try {
      ShutdownHookManager.get().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException e) {
      // The JVM is shutting down already.
    }
  }

  /** For a target that learns from the columns where its files go. No task has run yet. */
  synchronized void land(Landing other) throws IOException {
    checkOpen();
    landing = other;
  }

  /** The folder that tasks commit their files to. */
  StoredPath folder() {
    return landing.ofTasks();
  }

  StoredPath driverFolder() {
    return landing.ofDriver();
  }

  /** The parts at the top of that folder, in the order of their partitions. */
  List<Path> parts() throws IOException {
    return PartNames.partsIn(folder()).stream().map(StoredPath::path).toList();
  }

  List<StoredPath> rejectParts() throws IOException {
    return PartNames.partsIn(folder().child(TaskFiles.REJECTS)).stream()
        .filter(part -> names.isOwn(part.name()))
        .toList();
  }

  /** The files of the rejects of earlier runs. */
  List<StoredPath> storedRejects() throws IOException {
    return rejects == null ? RejectsTarget.filesIn(target.place.rejects()) : rejects.stored();
  }

  void revise(Revision settled) {
    revision = settled;
  }

  Revision revision() {
    return revision;
  }

  PartNames names() {
    return names;
  }

  /** Whether the rejects stay with the result. */
  boolean holdsRejects() {
    return rejects == null && target.hasRejectsFolder;
  }

  RunName run() {
    return run;
  }

  Workspace workspace() {
    return workspace;
  }

  Terminal terminal() {
    return terminal;
  }

  /** After Ctrl-C, a new file would bring back the folders that have just been deleted. */
  synchronized OutputStream createWhileOpen(StoredPath file) throws IOException {
    checkOpen();
    return file.create();
  }

  private void checkReplaceable() throws IOException {
    target.check(guard);
    if (rejects != null) {
      rejects.check(guard);
    }
  }

  private synchronized void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the run was stopped, and its output is unchanged");
    }
  }

  /** Litter must not turn a committed run into a failed one, or hide why a run failed. */
  private synchronized void discard() {
    if (closed) {
      return;
    }
    closed = true;
    try (workspace;
        Closeable unused = this::discardOutsideWorkspace) {
      if (unfinishedJob != null) {
        unfinishedJob.abort();
      }
    } catch (IOException e) {
      terminal.note("could not clear up " + workspace.run() + ": " + e.getMessage());
    }
  }

  private void discardOutsideWorkspace() throws IOException {
    boolean isSettled = swap == null || swap.isSettled();
    target.release();
    if (rejects != null) {
      rejects.unlock(isSettled);
    }
  }
}
