package dev.nimsum.commit;

import static org.apache.hadoop.fs.CommonPathCapabilities.FS_MULTIPART_UPLOADER;

import dev.nimsum.error.Terminal;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.PartNames;
import dev.nimsum.write.TaskFiles;
import java.io.IOException;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.MultipartUploader;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/**
 * A folder on an object store, where a move would copy. Tasks write straight into it: the store's
 * committer keeps their parts unseen until the job ends.
 *
 * <p>A run that adds rows replaces no part, so it can be undone by deleting those with its tag. A
 * marker in {@code _runs} names it while it works, and its summary there is the commit.
 */
final class ObjectStoreTarget extends FolderTarget {
  private static final String PENDING = ".pending";

  /** The tag of this run, while the folder holds files that must go if the run is given up. */
  private @Nullable String unfinished;

  ObjectStoreTarget(String name, StoredPath path, WriteOptions options) {
    super(name, path, options);
  }

  @Override
  public boolean recordsEmptyRun() {
    return true;
  }

  @Override
  void recover(Terminal terminal) throws IOException {
    for (StoredPath entry : path.child(RUNS).list()) {
      if (entry.name().endsWith(PENDING) && !settle(entry.name().replace(PENDING, ""))) {
        terminal.note("an earlier run was stopped while adding to " + path + "; removed its rows");
      }
    }
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    if (unfinished == null) {
      super.check(guard);
    }
  }

  @Override
  StoredPath begin(Workspace workspace, RunName run) throws IOException {
    abortStaleUploads();
    unfinished = run.tag();
    if (options.mode().adds()) {
      keepEarlierSummary(path);
      marker(run.tag()).write(new byte[0]);
      path.child(SUCCESS).delete();
    }
    return path;
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    if (staged.holdsRejects()) {
      path.child(TaskFiles.REJECTS).makeFolder();
    }
    swap.run();
    if (options.mode().adds()) {
      summaryOf(staged.run().tag(), path).write(summary);
      try {
        settle(staged.run().tag());
      } catch (IOException e) {
        // The rows are in, so the run must not fail and be repeated. Closing tries once more.
        return;
      }
    } else {
      path.child(SUMMARY).write(summary);
      path.child(SUCCESS).write(new byte[0]);
    }
    unfinished = null;
  }

  @Override
  void abandon() throws IOException {
    if (unfinished != null && options.mode().adds()) {
      settle(unfinished);
    } else if (unfinished != null) {
      path.delete();
    }
  }

  /**
   * A killed run's uploads outlast its folder. S3A's committers list them as a job starts, and fail
   * on a store that gives no date for them.
   */
  private void abortStaleUploads() throws IOException {
    if (path.fileSystem().hasPathCapability(path.path(), FS_MULTIPART_UPLOADER)) {
      try (MultipartUploader uploads =
          path.fileSystem().createMultipartUploader(path.path()).build()) {
        // The job itself needs no permission to list uploads.
        uploads.abortUploadsUnderPath(path.path()).exceptionally(refusal -> 0).join();
      }
    }
  }

  /** Completes a run that has committed, or else undoes it. Returns whether it had. */
  private boolean settle(String tag) throws IOException {
    boolean committed = summaryOf(tag, path).exists();
    if (committed) {
      path.child(SUMMARY).write(summaryOf(tag, path).read());
    } else {
      deleteParts(tag);
    }
    if (path.child(SUMMARY).exists()) {
      path.child(SUCCESS).write(new byte[0]);
      marker(tag).delete();
    } else {
      path.delete();
    }
    return committed;
  }

  private void deleteParts(String tag) throws IOException {
    for (StoredPath entry : path.list()) {
      // The next job's committer would take the tasks that it finds there for its own.
      if (entry.name().matches("_temporary|__magic.*")) {
        entry.delete();
      }
    }
    RemoteIterator<LocatedFileStatus> files = path.fileSystem().listFiles(path.path(), true);
    while (files.hasNext()) {
      StoredPath file = new StoredPath(path.fileSystem(), files.next().getPath());
      if (new PartNames(tag, false).isOwn(file.name())) {
        file.delete();
      }
    }
  }

  private StoredPath marker(String tag) {
    return path.child(RUNS).child(tag + PENDING);
  }
}
