package dev.nimsum.commit;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;

/**
 * A new folder on an object store, where a move would copy. Tasks write straight into it: the
 * store's committer keeps their parts unseen until the job ends.
 */
final class ObjectStoreTarget extends FolderTarget {
  /** Whether the folder holds files of this run, which must go if the run is given up. */
  private boolean unfinished;

  ObjectStoreTarget(String name, StoredPath path, WriteOptions options) {
    super(name, path, options);
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    if (!unfinished) {
      super.check(guard);
    }
  }

  @Override
  StoredPath begin(Workspace workspace) {
    unfinished = true;
    return path;
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    addSummary(staged, summary);
    swap.run();
    path.child(SUCCESS).write(new byte[0]);
    unfinished = false;
  }

  @Override
  void abandon() throws IOException {
    if (unfinished) {
      path.delete();
    }
  }
}
