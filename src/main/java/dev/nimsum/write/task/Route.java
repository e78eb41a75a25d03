package dev.nimsum.write.task;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;

/**
 * How files get from the tasks to their folder. A committer takes the {@code _temporary} or {@code
 * __magic} in its output for its own: it commits what it finds there, and deletes the rest. On an
 * object store that output is the result itself, where another job may be at work.
 */
enum Route {
  /** The folder is the run's own. */
  PRIVATE,

  /** A committer that renames gets a folder of the run's own, and the driver moves the files on. */
  MOVED,

  /**
   * The magic committer of Hadoop 3.3 gets a folder inside {@code __magic} as its output, and so
   * clears only that. Its uploads still go to the folder above the first {@code __magic}.
   */
  NESTED_MAGIC,

  /** That of Hadoop 3.4 has a folder for each job. */
  MAGIC,

  /** A staging committer keeps nothing in its output, but deletes any {@code _temporary} there. */
  STAGED;

  private static final String MAGIC_FOLDER = "__magic";

  /** For a folder on an object store, and the committer that the settings choose for it. */
  static Route of(StoredPath folder, PathOutputCommitter committer) throws IOException {
    if (!committer.getClass().getName().startsWith("org.apache.hadoop.fs.s3a.")) {
      return MOVED;
    }
    if (folder.child(MAGIC_FOLDER).holds(committer.getWorkPath())) {
      return NESTED_MAGIC;
    }
    return folder.holds(committer.getWorkPath()) ? MAGIC : STAGED;
  }

  /** Whether tasks start uploads to the final names. */
  boolean uploads() {
    return this != PRIVATE && this != MOVED;
  }

  StoredPath committerOutput(StoredPath folder, StoredPath run, String job) {
    return switch (this) {
      case MOVED -> run.child(job);
      case NESTED_MAGIC -> folder.child(MAGIC_FOLDER).child(job);
      default -> folder;
    };
  }
}
